# promtool test rules alerts_test.yaml: each alert is silent at first, and fires once its series turn bad.
rule_files: [alerts.yaml]

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="muster"}', values: 1x10 0x20 }
    promql_expr_test:
      - { eval_time: 10m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 14m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterDown"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="muster"}', values: 1x10 2 3 4x10 }
    promql_expr_test:
      - { eval_time: 12m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 14m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterRestarting"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_ticks_total{job="muster"}', values: 0+1800x40 }
      - { series: 'muster_late_ticks_total{job="muster"}', values: 0+9x15 235+100x20 }
    promql_expr_test:
      - { eval_time: 15m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 25m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterTicksLate"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_desyncs_total{job="muster"}', values: 0x5 1x10 3+2x10 }
    promql_expr_test:
      - { eval_time: 15m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 22m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterDesyncs"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_rooms_max{job="muster"}', values: 100x60 }
      - { series: 'muster_rooms{job="muster", phase="running"}', values: 80x60 }
      - { series: 'muster_rooms{job="muster", phase="setup"}', values: 5x20 15x40 }
    promql_expr_test:
      - { eval_time: 20m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 40m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterNearlyFull"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_watchers_shed_total{job="muster"}', values: 0x10 4x10 }
    promql_expr_test:
      - { eval_time: 10m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 12m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterSheddingWatchers"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_disk_size_bytes{job="muster"}', values: 100x40 }
      - { series: 'muster_disk_free_bytes{job="muster"}', values: 11x15 9x25 }
    promql_expr_test:
      - { eval_time: 15m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 30m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterDiskLow"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_disk_errors_total{job="muster"}', values: 2x10 3x10 }
    promql_expr_test:
      - { eval_time: 10m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 12m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterDiskFailing"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_database_failing{job="muster"}', values: 0x5 1 0x4 1x10 }
    promql_expr_test:
      - { eval_time: 6m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 15m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterDatabaseFailing"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_config_last_reload_successful{job="muster"}', values: 1x10 0x20 }
    promql_expr_test:
      - { eval_time: 15m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 25m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterReloadRefused"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'muster_certificate_expiry_timestamp_seconds{job="muster"}', values: 606000x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 35m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterCertificateExpiring"}', value: 1 }]

  - interval: 1m
    input_series:
      - { series: 'process_max_fds{job="muster"}', values: 1000x30 }
      - { series: 'process_open_fds{job="muster"}', values: 800x10 950x20 }
    promql_expr_test:
      - { eval_time: 10m, expr: 'ALERTS{alertstate="firing"}', exp_samples: [] }
      - eval_time: 20m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples: [{ labels: '{alertname="MusterOutOfDescriptors"}', value: 1 }]

global:
  scrape_interval: 15s
  evaluation_interval: 30s

rule_files:
  - alerts.yaml

scrape_configs:
  # The alerts and the dashboard expect this name.
  - job_name: muster
    static_configs:
      - targets: [muster:27421]

groups:
  - name: muster
    rules:
      - alert: MusterDown
        expr: up{job="muster"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The server does not answer. Read its log.

      - alert: MusterRestarting
        expr: changes(process_start_time_seconds{job="muster"}[15m]) >= 3
        labels: { severity: critical }
        annotations:
          summary: The server has started three times in 15 minutes. Its log names the matches that it resumes.

      - alert: MusterTicksLate
        expr: rate(muster_late_ticks_total[5m]) / rate(muster_ticks_total[5m]) > 0.01
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 1% of ticks are late. Lower max_rooms, or give the server more cores.

      - alert: MusterDesyncs
        expr: increase(muster_desyncs_total[15m]) > 5
        labels: { severity: warning }
        annotations:
          summary: Clients keep falling out of step. The reports are in the data directory, under desyncs/.

      - alert: MusterNearlyFull
        expr: sum without (phase) (muster_rooms) / muster_rooms_max > 0.9
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over 90% of max_rooms are in use.

      - alert: MusterSheddingWatchers
        expr: increase(muster_watchers_shed_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: Watchers are being dropped to stay under max_bandwidth_mbit.

      - alert: MusterDiskLow
        expr: muster_disk_free_bytes / muster_disk_size_bytes < 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Under 10% of the disk is free. Lower keep_replays_mb.

      - alert: MusterDiskFailing
        expr: increase(muster_disk_errors_total[15m]) > 0
        labels: { severity: critical }
        annotations:
          summary: Replays cannot be written, so a crash would lose the running matches.

      - alert: MusterDatabaseFailing
        expr: muster_database_failing == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The database cannot be written. Results and bans wait in memory.

      - alert: MusterReloadRefused
        expr: muster_config_last_reload_successful == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The last reload was refused, and the next start may fail too. Run muster admin reload for the faults.

      - alert: MusterCertificateExpiring
        expr: muster_certificate_expiry_timestamp_seconds - time() < 7 * 86400
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The page's certificate expires within a week. Renew it and reload.

      - alert: MusterOutOfDescriptors
        expr: process_open_fds{job="muster"} / process_max_fds > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 90% of the file descriptors are in use. Raise the limit on open files.

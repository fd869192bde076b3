# docker compose up -d                          the server
# docker compose --profile monitoring up -d     with Prometheus, and Grafana on http://127.0.0.1:3000
name: muster

services:
  muster:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    image: muster
    restart: unless-stopped
    stop_grace_period: 1m
    ports:
      - 27420:27420/udp
      - 27420:27420/tcp
    environment:
      MUSTER_NAME: ${MUSTER_NAME:-Muster}
      MUSTER_PASSWORD: ${MUSTER_PASSWORD:-}
      MUSTER_LOG_FORMAT: json
      # The port is not published, so only the other services reach it.
      MUSTER_METRICS_BIND: 0.0.0.0
      MUSTER_METRICS_PORT: 27421
    volumes:
      - data:/var/lib/muster
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    ulimits:
      nofile: 65536
    logging:
      driver: local

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    volumes:
      - ../monitoring/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:11.1.0
    restart: unless-stopped
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./grafana-datasource.yaml:/etc/grafana/provisioning/datasources/muster.yaml:ro
      - ./grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/muster.yaml:ro
      - ../monitoring/dashboard.json:/etc/grafana/dashboards/muster.json:ro
      - grafana:/var/lib/grafana

volumes:
  data:
  grafana:
  prometheus:

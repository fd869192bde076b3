apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: muster
spec:
  # No `replicas`: the autoscaler sets them, and applying this file again must not undo that.
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # Agones never stops an allocated server. After an update or a scale-down this label has it drain and shut down.
  allocationOverflow:
    labels:
      muster/drain: "true"
  template:
    spec:
      ports:
        # One host port for both: native clients use UDP, and the page TCP.
        - name: game
          portPolicy: Dynamic
          protocol: TCPUDP
          containerPort: 27420
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 6
      counters:
        rooms:
          count: 0
          capacity: 50 # As MUSTER_MAX_ROOMS.
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "27421"
        spec:
          enableServiceLinks: false
          terminationGracePeriodSeconds: 60
          securityContext:
            fsGroup: 27420
          containers:
            - name: muster
              image: muster:0.1.0 # Your build of deploy/docker/Dockerfile.
              env:
                - { name: MUSTER_AGONES, value: "true" }
                - { name: MUSTER_MAX_ROOMS, value: "50" }
                - { name: MUSTER_KEEP_REPLAYS_MB, value: "2000" }
                - { name: MUSTER_LOG_FORMAT, value: json }
                - { name: MUSTER_METRICS_BIND, value: 0.0.0.0 }
                - { name: MUSTER_METRICS_PORT, value: "27421" }
              resources:
                # No limit on the processor: throttling would make every match's ticks late at once.
                requests: { cpu: 500m, memory: 512Mi }
                limits: { memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
                seccompProfile: { type: RuntimeDefault }
              volumeMounts:
                - { name: data, mountPath: /var/lib/muster }
                # Clients pin the key that they meet at an address, and Agones gives addresses out again.
                - { name: key, mountPath: /var/lib/muster/server-key.pem, subPath: server-key.pem, readOnly: true }
          volumes:
            - name: data
              emptyDir: { sizeLimit: 4Gi }
            - name: key
              secret: { secretName: muster-key, defaultMode: 0440 }

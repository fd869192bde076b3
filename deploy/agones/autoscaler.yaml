apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: muster
spec:
  fleetName: muster
  # In rooms: keep 25 free, on one to twenty servers.
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 25
      minCapacity: 50
      maxCapacity: 1000

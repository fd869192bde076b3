# Finds a place for one room: kubectl create -f allocation.yaml -o yaml
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    # A server that is in use and has room, before a fresh one.
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: muster
      matchExpressions:
        - { key: muster/drain, operator: NotIn, values: ["true"] }
      counters:
        rooms: { minAvailable: 1 }
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: muster
      counters:
        rooms: { minAvailable: 1 }
  # The fullest first, so that the others can empty.
  priorities:
    - { type: Counter, key: rooms, order: Ascending }
  # Holds the place until the server next reports its own count.
  counters:
    rooms: { action: Increment, amount: 1 }

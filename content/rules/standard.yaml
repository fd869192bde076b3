# Frontline's standard rules. docs/frontline.md explains each key.
# Distances are in world units (u) and times in seconds.
format: 1

gravity: 130
time_limit: 1800

weapons:
  cannon:
    range: 300
    damage: 40
    reload: 1
    round_speed: 400
    splash: 8
    scatter: 10

units:
  tank:
    health: 1000
    radius: 10
    speed: 60
    turn_rate: 120
    sight: 450
    weapon: cannon

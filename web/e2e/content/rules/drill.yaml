# A game that is quick to win and cannot be lost, however long a slow machine takes over it.
format: 1
extends: standard

time_limit: 0

weapons:
  rifle: { range: 400 }

units:
  commander: { health: 300, weapons: { gun: ~ }, captures: false }
  barracks: { cost: { metal: 100, energy: 100, time: 40 } }
  solar_plant: { cost: { time: 40 } }
  extractor: { cost: { time: 40 } }
  rifleman: { speed: 120, sight: 500, cost: { metal: 10, energy: 10, time: 8 } }

computer:
  profile: |
    plan any
    limit economy 0
    limit factory 0
    limit defence 0
    limit radar 0

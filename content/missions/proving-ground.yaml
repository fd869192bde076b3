# A short first mission, and an example of the format. docs/missions.md explains each key.
format: 1
title: Proving Ground
description: Cross the river, burn the fuel depot and come home
kind: strike
time_limit: 1200

counters:
  mast_down: 90

briefing:
  - A raiding column refuels at a depot across the river. Without that fuel it goes nowhere. Cross by the bridge,
    burn the depot and come back to the landing zone.
  - text: A radio mast on the hill keeps the raiders in touch with their base. Fell it on the way in, and
      there is a bounty in it for you.
    when: not mast_down
  - { text: The mast on the hill is already down., when: mast_down }

points:
  landing: [450, 2050]
  bridge_west: [1250, 1500]
  bridge_east: [1850, 1300]
  junction: [2300, 1100]
  depot: [2620, 640]
  hill: [2400, 1900]

ground:
  sectors: { east: 6, south: 5 }
  landforms:
    - { raise: 60, at: hill, radius: 120, slope: 320 }
    - { raise: 45, at: [600, 700], to: [900, 400], radius: 60, slope: 280 }
    - { level: -25, at: [1350, 0], to: [1550, 1400], radius: 50, slope: 130 }
    - { level: -25, at: [1550, 1400], to: [1500, 2560], radius: 50, slope: 130 }
  roads:
    - [landing, bridge_west, bridge_east, junction, [2520, 760]]

routes:
  beat: [junction, [2150, 600], [1950, 1050]]
  sally: [[2750, 1000], junction, bridge_east]

areas:
  home: { at: landing, radius: 260, label: Landing zone }
  perimeter: { at: depot, radius: 650 }

start: { at: landing, facing: -35 }

actors:
  depot:
    unit: fuel_depot
    at: depot
    on_destroyed: { assign: return, say: The depot is burning. Come home. }
  mast:
    unit: radio_mast
    at: hill
    wrecked: mast_down
    on_destroyed: { set: { mast_down: 1 } }

groups:
  patrol:
    at: [2000, 1000]
    label: Patrol
    task: tank_formation
    route: beat
    loop: true
    one_of:
      - units: { tank: 2, scout_car: 1 }
      - units: { strider: 1, gun_carrier: 2 }
      - { units: { tank: 2 }, weapons: { gun: tower_gun }, when: difficulty >= hard }
  reserve:
    at: [2850, 900]
    facing: 150
    units: { tank: 2 }
    per_player: { gun_carrier: 1 }
    columns: 2
    waits: true
    task: tank_formation
    route: sally

scenery:
  - { kind: gun, at: [2480, 600] }
  - { kind: carrier, places: [[1950, 1400], [2720, 760]], facing: 160 }
  - { kind: recon, at: bridge_east, range: 300 }

triggers:
  welcome: { after: 2, do: { say: The road leads to the bridge. Keep together. } }
  alarm:
    enters: perimeter
    when: not mast_down
    do: { wake: reserve, say: They have seen you. Armour is moving behind the depot. }

objectives:
  depot: { text: Destroy the fuel depot, destroy: depot, credits: 300 }
  mast: { text: Fell the radio mast, destroy: mast, optional: true, credits: 150, when: not mast_down }
  return: { text: Return to the landing zone, reach: home, hidden: true }

# A scene that plays itself for ten minutes: two tasked armies fight over a river and its bridges.
# The built-in player leaves squad 5 alone. docs/maps.md explains each key, and docs/doctrine.md the tasks.
format: 1
description: "A scene that plays itself: armour at a river"

sectors: { east: 10, south: 7 }
symmetry: 2

landforms:
  - { raise: 70, at: [1300, 560], radius: 60, slope: 300 }
  - { raise: 50, at: [1150, 3000], radius: 40, slope: 240 }
  - { level: -30, at: [2560, 0], to: [2560, 1792], radius: 90, slope: 90 }
roads:
  - [[500, 1792], [2560, 1792]]
  - [[900, 1792], [1900, 900], [3200, 900]]
rails:
  - [[300, 3300], [1900, 3300], [2200, 2500]]

starts: [{ x: 400, z: 1600 }]
army: [{ unit: landing_pad, count: 3, columns: 3, spacing: 110, right: -200 }]

trains:
  - { start: 0, rail: 0, cars: [locomotive, gun_wagon, flak_wagon],
      task: { kind: convoy, loop: true, route: [{ at: [2200, 2500] }, { at: [500, 3300] }] } }

groups:
  # The base and its defences.
  - { start: 0, at: [640, 2000], units: { long_range_radar: 1, storehouse: 2 }, columns: 3, spacing: 90, squad: 5 }
  - { start: 0, at: [1750, 1400], units: { low_level_radar: 1, storehouse: 2 }, columns: 3, spacing: 90, squad: 5 }
  - { start: 0, at: [1000, 2100], units: { missile_site: 1, flak_tower: 1 }, columns: 2, spacing: 120, squad: 5,
      task: { kind: air_defence } }
  - { start: 0, at: [1300, 1900], units: { gun_tower: 1 }, squad: 5, task: { kind: fortification } }
  - { start: 0, at: [1500, 2300], units: { flak_track: 1, missile_carrier: 1 }, columns: 2, squad: 5,
      task: { kind: air_defence, route: [{ at: [1800, 2150] }] } }

  # Pickets on the middle bridge, who think for themselves.
  - { start: 0, at: [2490, 1792], units: { commando: 1, grenadier: 2, tank_hunter: 1, machine_gunner: 1, trooper: 3 },
      columns: 2, spacing: 18, squad: 5 }
  - { start: 0, at: [1900, 1720], units: { tank_hunter: 3, grenadier: 3 }, columns: 2, spacing: 24, squad: 5 }

  # Three waves of armour, each with a battle to fight.
  - { start: 0, at: [1400, 1150], units: { tank: 16 }, columns: 4, squad: 5,
      task: { kind: tank_formation, start_time: 10,
              route: [{ at: [1700, 1300] }, { at: [2250, 1450], battle: true }, { at: [2300, 1700] }] } }
  - { start: 0, at: [900, 2600], units: { heavy_tank: 3, strider: 3 }, columns: 3, spacing: 56, squad: 5,
      task: { kind: tank_formation, start_time: 240,
              route: [{ at: [1700, 1950] }, { at: [2280, 1850], battle: true }, { at: [3600, 1792] }] } }
  - { start: 0, at: [500, 2500], units: { tank: 8 }, columns: 4, squad: 5,
      task: { kind: tank_formation, start_time: 450,
              route: [{ at: [1500, 1792] }, { at: [2250, 1792], battle: true }, { at: [4000, 1792] }] } }
  - { start: 0, at: [700, 1792], units: { troop_carrier: 3 }, squad: 5,
      task: { kind: convoy, loop: true, route: [{ at: [1600, 1792] }, { at: [600, 1792] }] } }

  # Guns, and their eyes.
  - { start: 0, at: [1500, 2600], units: { mobile_howitzer: 2 }, columns: 2, squad: 5,
      task: { kind: artillery, start_time: 150, route: [{ at: [2150, 2800] }], targets: [[2850, 2700], [2800, 2950]] } }
  - { start: 0, at: [2300, 2150], units: { scout_car: 1 }, squad: 5, task: { kind: fortification } }

  - { start: 0, at: [2560, 200], facing: 90, units: { patrol_boat: 2 }, spacing: 70, squad: 5,
      task: { kind: boats, start_time: 120, loop: true, route: [{ at: [2560, 2400] }, { at: [2560, 300] }] } }

  # The air war.
  - { start: 0, at: [300, 1000], units: { fighter: 2 }, columns: 2, spacing: 60, squad: 5,
      task: { kind: combat_air_patrol, loop: true, route: [{ at: [500, 700] }, { at: [500, 2900] }] } }
  - { start: 0, at: [300, 700], units: { gunship: 2 }, columns: 2, spacing: 60, squad: 5,
      task: { kind: air_interdiction, start_time: 90, route: [{ at: [2200, 1100] }, { at: [2900, 2000] }] } }
  - { name: bombers, start: 0, at: [300, 2300], units: { bomber: 2 }, columns: 2, spacing: 70, squad: 5,
      task: { kind: strategic_bombing, start_time: 180, route: [{ at: [2000, 2800] }, { at: [3370, 2180] }] } }
  - { start: 0, at: [200, 2300], units: { fighter: 1 }, squad: 5,
      task: { kind: escort, start_time: 182, subject: bombers } }
  - { start: 0, at: [300, 400], units: { strike_jet: 1 }, squad: 5,
      task: { kind: laser_bombing, start_time: 25, loop: true, route: [{ at: [2300, 2000] }, { at: [900, 1200] }] } }
  - { start: 0, at: [300, 2800], units: { bomber: 1 }, squad: 5,
      task: { kind: tactical_bombing, start_time: 330, route: [{ at: [2900, 1900] }] } }
  - { start: 0, at: [450, 400], units: { fighter: 2 }, columns: 2, spacing: 60, squad: 5,
      task: { kind: sweep, start_time: 380, loop: true, route: [{ at: [2560, 600] }, { at: [2560, 3000] }] } }
  - { start: 0, at: [600, 400], units: { fighter: 1 }, squad: 5,
      task: { kind: counter_air, start_time: 480, route: [{ at: [3400, 1400] }] } }
  - { start: 0, at: [450, 700], units: { gunship: 2 }, columns: 2, spacing: 60, squad: 5,
      task: { kind: strike, start_time: 530, route: [{ at: [3400, 2200] }] } }

# A scene that plays itself for ten minutes: in the rain, ridges hide helicopters from the radars, and the
# sectors are dealt out in advance. The built-in player leaves squad 5 alone.
# docs/maps.md explains each key, and docs/doctrine.md the tasks.
format: 1
description: "A scene that plays itself: ridges and radars"

sectors: { east: 9, south: 8 }
symmetry: 2
weather: rain

landforms:
  - { raise: 220, at: [1500, 700], to: [3000, 700], radius: 90, slope: 170 }
  - { raise: 110, at: [700, 3100], radius: 70, slope: 460 }
  - { level: -25, at: [1750, 2048], to: [2304, 2048], radius: 130, slope: 110 }
roads:
  - [[400, 1500], [1300, 1500], [1700, 1350], [2900, 1350], [3500, 1700]]
rails:
  - [[200, 2500], [1300, 2500], [1500, 2900]]

starts: [{ x: 350, z: 1900 }]
army: [{ unit: landing_pad, count: 4, columns: 2, spacing: 100 }]
territory: [{ start: 0, from: [0, 0], to: [2048, 4096] }, { start: 0, from: [2048, 0], to: [2560, 2048] }]

trains:
  - { start: 0, rail: 0, cars: [locomotive, flak_wagon, gun_wagon, gun_wagon],
      task: { kind: convoy, start_time: 20, loop: true, route: [{ at: [1500, 2900] }, { at: [400, 2500] }] } }

groups:
  # Radars, and what they guard.
  - { start: 0, at: [700, 3100], units: { long_range_radar: 1 }, squad: 5 }
  - { start: 0, at: [1150, 1150], units: { low_level_radar: 1, metal_maker: 3 }, columns: 2, spacing: 70, squad: 5 }
  - { start: 0, at: [800, 1750], units: { flak_tower: 2 }, columns: 2, spacing: 128, squad: 5, task: { kind: air_defence } }
  - { start: 0, at: [900, 2250], units: { missile_carrier: 1 }, squad: 5,
      task: { kind: air_defence, loop: true, route: [{ at: [1200, 2250] }, { at: [900, 2350] }] } }
  - { start: 0, at: [1350, 1750], units: { heavy_tank: 2 }, columns: 2, spacing: 60, squad: 5, task: { kind: fortification } }

  # North of the lake each side's armour meets the other's, which comes the long way round.
  - { start: 0, at: [1300, 1350], units: { tank: 9 }, columns: 3, squad: 5,
      task: { kind: tank_formation,
              route: [{ at: [1600, 1550] }, { at: [2000, 1560], battle: true }, { at: [3000, 1550] }] } }
  - { start: 0, at: [1250, 2750], units: { strider: 2, tank: 5 }, columns: 4, squad: 5,
      task: { kind: tank_formation, start_time: 5,
              route: [{ at: [1650, 2650] }, { at: [2050, 2500], battle: true }, { at: [2900, 2550] }] } }
  - { start: 0, at: [550, 1500], units: { tank: 6, flak_track: 1 }, spacing: 36, squad: 5,
      task: { kind: tank_formation, start_time: 340,
              route: [{ at: [1700, 1350] }, { at: [2900, 1350] }, { at: [3500, 1700] }, { at: [3400, 2200] }] } }
  - { start: 0, at: [2240, 1150], units: { trooper: 3, grenadier: 2, commando: 1 }, columns: 3, spacing: 28, squad: 5 }
  - { start: 0, at: [2240, 2946], units: { machine_gunner: 2, tank_hunter: 2, grenadier: 2 }, columns: 3, spacing: 28, squad: 5 }
  - { start: 0, at: [1100, 2050], units: { mortar_team: 2, mobile_howitzer: 1 }, columns: 3, squad: 5,
      task: { kind: artillery, start_time: 100, route: [{ at: [1750, 1650] }] } }
  - { start: 0, at: [1500, 1200], units: { scout_car: 2 }, squad: 5,
      task: { kind: convoy, start_time: 110, loop: true, route: [{ at: [2100, 1300] }, { at: [1600, 1300] }] } }
  - { start: 0, at: [1780, 2048], units: { patrol_boat: 1 }, squad: 5,
      task: { kind: boats, start_time: 200, route: [{ at: [2200, 2048] }] } }

  # Helicopters go behind the ridge; planes go over it.
  - { name: gunships, start: 0, at: [600, 300], units: { gunship: 3 }, spacing: 60, squad: 5,
      task: { kind: strike, start_time: 140,
              route: [{ at: [3500, 250], height: 25 }, { at: [3900, 1000], height: 200 }] } }
  - { start: 0, at: [350, 300], units: { gunship: 1 }, squad: 5, task: { kind: escort, start_time: 142, subject: gunships } }
  - { start: 0, at: [300, 1100], units: { fighter: 3 }, spacing: 60, squad: 5,
      task: { kind: combat_air_patrol, start_time: 60, loop: true, route: [{ at: [400, 1200] }, { at: [400, 3000] }] } }
  - { start: 0, at: [900, 600], units: { gunship: 2 }, spacing: 60, squad: 5,
      task: { kind: air_interdiction, start_time: 500, loop: true, route: [{ at: [2800, 1500] }, { at: [2800, 2600] }] } }
  - { start: 0, at: [200, 600], units: { bomber: 2 }, spacing: 70, squad: 5,
      task: { kind: strategic_bombing, start_time: 250, route: [{ at: [3450, 2950] }] } }
  - { start: 0, at: [350, 600], units: { bomber: 1 }, squad: 5,
      task: { kind: tactical_bombing, start_time: 320, route: [{ at: [2900, 2450] }] } }
  - { start: 0, at: [800, 3900], units: { strike_jet: 1 }, squad: 5,
      task: { kind: laser_bombing, start_time: 115, loop: true, route: [{ at: [2500, 1300] }, { at: [1200, 1600] }] } }
  - { start: 0, at: [200, 780], units: { fighter: 1 }, squad: 5,
      task: { kind: counter_air, start_time: 370, route: [{ at: [3600, 2200] }] } }
  - { start: 0, at: [450, 780], units: { fighter: 2 }, spacing: 60, squad: 5,
      task: { kind: sweep, start_time: 550, route: [{ at: [2304, 2048] }] } }

# A scene that plays itself for ten minutes: fleets and carrier aircraft contest a strait, and armour an isthmus.
# The built-in player leaves squad 5 alone. docs/maps.md explains each key, and docs/doctrine.md the tasks.
format: 1
description: "A scene that plays itself: fleets and air raids"

sectors: { east: 10, south: 9 }
symmetry: 2
weather: cloudy

landforms:
  - { level: -40, at: [0, 2304], to: [2560, 2304], radius: 520, slope: 200 }
  - { level: 20, at: [2560, 1500], to: [2560, 2304], radius: 330, slope: 140 }
  - { raise: 60, at: [3900, 900], radius: 50, slope: 260 }
roads:
  - [[2560, 300], [2560, 1500]]
rails:
  - [[3000, 1300], [4900, 1300]]

starts: [{ x: 2200, z: 300, facing: 90 }]
army: [{ unit: landing_pad, count: 2, columns: 2, spacing: 120 }]

trains:
  - { start: 0, rail: 0, cars: [locomotive, flak_wagon, flak_wagon],
      task: { kind: convoy, loop: true, route: [{ at: [4850, 1300] }, { at: [3150, 1300] }] } }

groups:
  # The western fleet, and the weaker squadron that meets the enemy's in the east.
  - { start: 0, at: [260, 2000], units: { carrier: 1 }, squad: 5,
      task: { kind: boats, loop: true, route: [{ at: [700, 1950] }, { at: [260, 1950] }] } }
  - { start: 0, at: [1000, 1950], units: { destroyer: 1, patrol_boat: 2 }, columns: 3, spacing: 90, facing: 90, squad: 5,
      task: { kind: boats, start_time: 60, route: [{ at: [1500, 2350] }] } }
  - { start: 0, at: [3400, 1930], units: { patrol_boat: 3 }, columns: 3, spacing: 70, facing: 90, squad: 5,
      task: { kind: boats, start_time: 75, loop: true, route: [{ at: [3600, 2200] }, { at: [4300, 2300] }] } }

  # Ashore.
  - { start: 0, at: [1700, 1250], units: { long_range_radar: 1, solar_plant: 2 }, columns: 3, spacing: 100, facing: 90, squad: 5 }
  - { start: 0, at: [3500, 1050], units: { search_radar: 1, power_station: 1 }, columns: 2, spacing: 110, facing: 90, squad: 5 }
  - { start: 0, at: [1950, 700], units: { missile_site: 1 }, squad: 5, task: { kind: air_defence } }
  - { start: 0, at: [2750, 1150], units: { gun_tower: 1, flak_tower: 1 }, spacing: 80, facing: 90, squad: 5,
      task: { kind: fortification } }
  - { start: 0, at: [2300, 1300], units: { gun_battery: 1 }, squad: 5,
      task: { kind: artillery, start_time: 200, targets: [[2500, 2350]] } }
  - { start: 0, at: [2380, 1750], units: { scout_car: 1 }, facing: 90, squad: 5, task: { kind: fortification } }
  - { start: 0, at: [2560, 2240], units: { machine_gunner: 2, grenadier: 3, trooper: 3, commando: 1, tank_hunter: 1 },
      columns: 5, spacing: 26, facing: 90, squad: 5 }

  # Armour for the isthmus.
  - { start: 0, at: [2900, 750], units: { tank: 8, flak_track: 1 }, columns: 3, facing: 90, squad: 5,
      task: { kind: tank_formation, start_time: 30,
              route: [{ at: [2600, 1450] }, { at: [2600, 2050], battle: true }, { at: [2560, 2700] }] } }
  - { start: 0, at: [3200, 400], units: { juggernaut: 1, tank: 5, rocket_truck: 2 }, columns: 4, spacing: 56, facing: 90, squad: 5,
      task: { kind: tank_formation, start_time: 400,
              route: [{ at: [2560, 1300] }, { at: [2560, 1950], battle: true }, { at: [2560, 3700] }] } }

  # Aircraft.
  - { start: 0, at: [500, 1200], units: { fighter: 2 }, spacing: 60, squad: 5,
      task: { kind: combat_air_patrol, route: [{ at: [1500, 400] }] } }
  - { name: raiders, start: 0, at: [900, 900], units: { bomber: 3 }, columns: 3, spacing: 70, squad: 5,
      task: { kind: strategic_bombing, start_time: 130, route: [{ at: [1600, 3560] }] } }
  - { start: 0, at: [700, 900], units: { fighter: 2 }, columns: 2, spacing: 60, squad: 5,
      task: { kind: escort, start_time: 131, subject: raiders } }
  - { start: 0, at: [1300, 1100], units: { gunship: 3 }, columns: 3, spacing: 60, facing: 90, squad: 5,
      task: { kind: strike, start_time: 260, route: [{ at: [1400, 2400], height: 20 }, { at: [1600, 3500] }] } }
  - { start: 0, at: [1300, 500], units: { strike_jet: 2 }, columns: 2, spacing: 60, squad: 5,
      task: { kind: laser_bombing, start_time: 55, loop: true, route: [{ at: [2560, 2600] }, { at: [2560, 900] }] } }
  - { start: 0, at: [4300, 500], units: { fighter: 1 }, facing: 90, squad: 5,
      task: { kind: sweep, start_time: 310, route: [{ at: [3000, 2304] }] } }
  - { start: 0, at: [4450, 500], units: { fighter: 2 }, spacing: 60, facing: 90, squad: 5,
      task: { kind: counter_air, start_time: 370, route: [{ at: [3200, 3700] }] } }
  - { start: 0, at: [4600, 500], units: { bomber: 1 }, facing: 90, squad: 5,
      task: { kind: tactical_bombing, start_time: 470, route: [{ at: [2560, 2800] }] } }
  - { start: 0, at: [3000, 200], units: { gunship: 2 }, columns: 2, spacing: 60, facing: 90, squad: 5,
      task: { kind: air_interdiction, start_time: 540, route: [{ at: [2560, 2900] }] } }

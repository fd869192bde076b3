# Thaw, in the pass. A base to build and a computer opponent that builds its own.
format: 1
title: Cold Start
description: Build a base below the pass, hold it, and take the fort
kind: assault
weather: cloudy
time_limit: 1200
voice: Quill

counters: { column_broken: 16, foothold: 20 }

briefing:
  - With the Warden in a cell, the road to the pass is open, and we have hauled a factory up it. You have two engineers,
    and ore under the snow. Build what you like, but keep the field headquarters standing.
  - Fort Rime has a factory too, and it is not idle. Its shutters are proof against anything until our sappers have cut
    the cable, which will take them four minutes. Then go up and wreck its command post.
  - An old mine lies in the side valley to the south, with three more seams and a few squatters. Leave the fort's
    factory in ruins as well, and every tank we build can follow you to the dam.

points:
  base: [650, 1750]
  neck: [2300, 1600]
  mine: [1900, 3050]
  fort: [3950, 1200]

ground:
  sectors: { east: 9, south: 7 }
  landforms:
    - { raise: 200, at: [2300, 0], to: [2300, 950], radius: 160, slope: 170 }
    - { raise: 200, at: [2450, 2250], to: [3300, 3584], radius: 160, slope: 170 }
    - { raise: 140, at: [0, 300], to: [1300, 200], radius: 150, slope: 150 }
    - { raise: 40, at: fort, radius: 620, slope: 300 }
    - { level: -15, at: [900, 3100], radius: 180, slope: 140 }
  roads:
    - [[100, 1950], [1300, 1950], neck, [3300, 1500]]
  metal: [[400, 1440], [400, 2160], [912, 1296], [1008, 2256], [1808, 3040], [2000, 2944], [1952, 3200],
          [4240, 880], [4304, 1504], [3680, 800]]

areas:
  valley: { from: [0, 0], to: [1900, 3584] }

start: { at: [1150, 1700], technology: 3 }

sides:
  enemy: { title: Rime pickets }
  fort: { title: Fort Rime, computer: easy, at: fort }

actors:
  headquarters: { unit: headquarters, side: players, at: [450, 1750], label: Field headquarters }
  factory: { unit: vehicle_factory, side: players, at: [760, 1560] }
  north_seam: { unit: extractor, side: players, at: [400, 1440] }
  south_seam: { unit: extractor, side: players, at: [400, 2160] }
  post: { unit: headquarters, side: fort, at: [4200, 1200], protected: true, label: Fort Rime }
  works:
    unit: vehicle_factory
    side: fort
    at: [3900, 1050]
    protected: true
    on_destroyed: { set: { foothold: 1 } }
  fort_seam: { unit: extractor, side: fort, at: [4240, 880] }

groups:
  engineers: { side: players, at: [760, 1800], units: { engineer: 2 }, columns: 2 }
  panels: { side: players, at: [220, 1650], units: { solar_plant: 3 }, columns: 3, spacing: 80 }
  fort_panels: { side: fort, at: [4450, 1200], units: { solar_plant: 2 }, columns: 2, spacing: 80 }
  fort_engineer: { side: fort, at: [4000, 1350], units: { engineer: 1 } }
  squatters: { at: mine, units: { gun_carrier: 2, tank_hunter: 3 }, columns: 3, label: Old mine }
  probe:
    at: [3200, 1500]
    columns: 2
    start_time: 45
    route: [neck, [1300, 1850], [700, 1750]]
    one_of:
      - units: { tank: 3, scout_car: 1 }
      - units: { strider: 2, gun_carrier: 1 }
  push:
    at: [3600, 2300]
    columns: 3
    waits: true
    route: [[3000, 1650], neck, [1300, 1750], [650, 1750]]
    one_of:
      - { units: { tank: 4, rocket_truck: 1 }, per_player: { tank: 1 } }
      - { units: { heavy_tank: 1, tank: 2 }, per_player: { tank: 1 } }
  remnant:
    when: not column_broken
    at: [3900, 2600]
    units: { heavy_tank: 1 }
    waits: true
    route: [[3000, 1650], neck, [650, 1750]]
  raiders:
    at: [3300, 200]
    units: { gunship: 2 }
    columns: 2
    spacing: 60
    waits: true
    task: strike
    route: [[1600, 800], [450, 1500]]

scenery:
  - { kind: gun, places: [[3500, 1330], [3560, 1650]] }
  - { kind: tank, at: [3700, 1250], facing: 170 }

triggers:
  contact: { enters: valley, who: enemy, category: armour, do: { say: Armour is through the neck. } }
  air: { after: 110, do: { wake: raiders, say: "Rotors behind the north wall, low down. They are after the extractors." } }
  push: { after: 160, do: { wake: [push, remnant] } }

objectives:
  hold:
    text: Hold the valley while the sappers work
    hold_out: 240
    at: [1150, 1750]
    credits: 400
    on_met: { expose: [post, works], assign: [works, post], say: The cable is cut and the shutters are hanging open. Up you go. }
  works: { text: Wreck the fort's factory, destroy: works, optional: true, hidden: true, credits: 400 }
  post: { text: Wreck Fort Rime's command post, destroy: post, hidden: true, credits: 900 }
  base: { text: Keep the field headquarters standing, keep_safe: headquarters }

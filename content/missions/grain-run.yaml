# Thaw, in the sound. A race along the shore against a convoy at sea, with a detour that spares it an air raid.
format: 1
title: Grain Run
description: Silence the shore batteries ahead of the grain ships
kind: escort
time_limit: 720
voice: Quill

counters: { ships_lost: 13, batteries: 30 }

briefing:
  - The delta has nine days of bread. Four grain ships are coming up Tern Sound behind you, and the channel takes them
    under three batteries on the north shore. Each battery is good for a ship. Two ships must dock.
  - Walk the shore road and kill each battery before the convoy reaches it. Their guns outrange your cannon, but not
    your missiles.
  - The carrier Patience is lying off with two fighters. That will not stop a proper raid, and there are bombers on a
    strip inland. Burn its fuel in the first three minutes and they stay on the ground. It is a long way off your road.

points:
  west: [1750, 1880]
  middle: [3250, 1800]
  east: [4650, 1880]
  strip: [2650, 480]
  harbour: [5350, 2250]

ground:
  sectors: { east: 11, south: 7 }
  landforms:
    - { raise: 70, at: [1500, 700], to: [2000, 1000], radius: 60, slope: 300 }
    - { raise: 60, at: [3700, 900], to: [4500, 700], radius: 60, slope: 260 }
    - { level: -35, at: [0, 2900], to: [5632, 2900], radius: 780, slope: 160 }
    - { level: -25, at: [3950, 2100], to: [4000, 1750], radius: 90, slope: 100 }
    - { level: 14, at: [2300, 2850], to: [4300, 2900], radius: 90, slope: 160 }
  roads:
    - [[200, 1600], [1700, 1650], [3200, 1560], [4000, 1450], [4700, 1650], [5500, 1800]]
    - [[2600, 1590], [2650, 640]]

areas:
  harbour: { at: harbour, radius: 260, label: Harbour }
  narrows: { from: [3100, 2000], to: [3500, 2700] }

start: { at: [420, 1620], technology: 1 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

territory:
  - { side: league, from: [0, 1536], to: [5632, 3584] }
  - { side: enemy, from: [0, 0], to: [5632, 1536] }

actors:
  west: { unit: shore_battery, at: west, task: fortification, label: Battery, on_destroyed: { add: { batteries: 1 } } }
  middle: { unit: shore_battery, at: middle, task: fortification, label: Battery, on_destroyed: { add: { batteries: 1 } } }
  east: { unit: shore_battery, at: east, task: fortification, label: Battery, on_destroyed: { add: { batteries: 1 } } }
  fuel:
    unit: fuel_depot
    at: [2800, 480]
    label: Airstrip
    on_destroyed: { demolish: bombers, say: The fuel has gone up and taken the bombers with it. }
  strip: { unit: landing_pad, at: [2480, 420] }
  patience:
    unit: carrier
    side: league
    at: [500, 3250]
    label: Patience
    task: boats
    loop: true
    route: [[1700, 3300], [500, 3250]]

groups:
  ships:
    side: league
    at: [420, 2300]
    units: { freighter: 4 }
    spacing: 90
    label: Grain ships
    task: boats
    start_time: 25
    route: [[1750, 2230], [3250, 2200], [4650, 2230], harbour]
    on_each_loss: { add: { ships_lost: 1 }, say: { from: Patience, text: A grain ship is going down. } }
  fighters:
    side: league
    at: [600, 3000]
    units: { fighter: 2 }
    columns: 2
    spacing: 60
    task: combat_air_patrol
    loop: true
    route: [[1500, 3000], [3500, 3100]]
  bombers:
    at: [2650, 300]
    units: { bomber: 2 }
    columns: 2
    spacing: 70
    waits: true
    task: tactical_bombing
    route: [[4200, 1200], [4400, 2250]]
  patrol:
    at: [2700, 1590]
    columns: 2
    loop: true
    route: [[2200, 1620], [3000, 1570]]
    one_of:
      - { units: { tank: 2, gun_carrier: 1 }, per_player: { gun_carrier: 1 } }
      - { units: { strider: 1, scout_car: 2 }, per_player: { gun_carrier: 1 } }
  boats:
    at: [3990, 1800]
    facing: 90
    units: { patrol_boat: 2 }
    spacing: 60
    waits: true
    route: [[3950, 2200], [3500, 2250]]
  quay: { side: neutral, at: [5400, 1650], units: { warehouse: 2 }, spacing: 100 }

scenery:
  - { kind: carrier, places: [[1600, 1780], [2750, 700]], facing: 180 }
  - { kind: tank, at: [4500, 1750], facing: 190 }
  - { kind: flak, at: [2520, 600] }

triggers:
  under_way: { after: 25, do: { say: { from: Patience, text: Convoy is under way. We cannot slow down in this current. } } }
  cove:
    enters: narrows
    who: league
    category: cargo
    do: { wake: boats, say: Gunboats are coming out of the creek past the second battery. Catch them from the bank. }
  raid: { after: 180, do: { wake: bombers } }
  clear: { counter: batteries, reaches: 3, do: { say: { from: Patience, text: That is the last battery. Much obliged. } } }

objectives:
  batteries: { text: Silence the three batteries, destroy: enemy, category: shore_battery, credits: 400 }
  dock: { text: Bring two grain ships into harbour, finish_route: ships, credits: 600 }
  two: { text: Keep two grain ships afloat, keep_safe: ships, count: 2 }
  fuel: { text: Burn the airstrip's fuel in three minutes, destroy: fuel, within: 180, optional: true, credits: 350 }

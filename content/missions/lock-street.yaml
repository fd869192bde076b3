# Thaw, in Locktown. Infantry at close quarters, and a rescue. The power station is for tomorrow's sake.
format: 1
title: Lock Street
description: Break the last sluice-keeper out of the Toll House
kind: escort
weather: rain
time_limit: 780
voice: Quill

counters: { water_brought: 15, power_down: 17, keeper_safe: 18 }

briefing:
  - One person living knows how to open Highwater sluice without tearing the dam down. Her name is Marrow, and she is in
    the Toll House cells for refusing to close it.
  - Put a commander at the Toll House door. Our people inside have a van ready, and will drive her to the boat at
    Eel Stairs, by the south bridge and Lock Street. It is not armoured.
  - The streets are full of infantry with grenades and bazookas. They are no danger at three hundred paces and a great
    deal at fifty. Do not rush corners.
  - The power station, north of the river, feeds the missile sites round the Citadel. We go there tomorrow.
  - { text: The town drank our water last night. Its people will be out on Lock Street with whatever they have., when: water_brought }

points:
  gate: [300, 700]
  power: [2350, 380]
  toll: [3150, 1150]
  south_bridge: [2900, 2250]
  lock_street: [1700, 2250]
  stairs: [450, 2700]

ground:
  sectors: { east: 7, south: 6 }
  landforms:
    - { level: -20, at: [1900, 0], to: [2000, 1500], radius: 50, slope: 60 }
    - { level: -20, at: [2000, 1500], to: [2500, 1900], radius: 50, slope: 60 }
    - { level: -20, at: [2500, 1900], to: [2500, 3000], radius: 50, slope: 60 }
    - { level: -20, at: [0, 3000], to: [2500, 3000], radius: 90, slope: 60 }
  roads:
    - [[60, 700], [3150, 700], [3150, 2250], [900, 2250], [450, 2700]]
    - [[900, 700], [900, 2250]]
    - [[900, 1450], [1700, 1450], [1700, 2250]]

areas:
  door: { at: toll, radius: 170, label: Toll House }
  bridge: { from: [2350, 2100], to: [2950, 2400] }
  street: { at: lock_street, radius: 260 }
  stairs: { at: stairs, radius: 240, label: Eel Stairs }

start: { at: gate, technology: 2 }

sides:
  enemy: { title: The Conservancy }
  town: { title: Locktown, ally: true }

actors:
  toll_house: { unit: headquarters, side: neutral, at: [3330, 1150] }
  power:
    unit: power_station
    at: power
    label: Power station
    on_destroyed: { set: { power_down: 1 }, say: Every light in Locktown has gone out. So have the Citadel's missiles. }
  van:
    unit: prison_van
    side: town
    at: [3150, 1300]
    label: Marrow
    waits: true
    protected: true
    task: convoy
    start_time: 8
    route: [[3150, 2250], south_bridge, lock_street, [900, 2250], stairs]

groups:
  gate_north: { side: neutral, at: [1500, 590], units: { house: 12 }, columns: 2, spacing: 84 }
  gate_south: { side: neutral, at: [1600, 1050], units: { house: 24 }, columns: 4, spacing: 110 }
  market: { side: neutral, at: [1550, 1850], units: { warehouse: 2, house: 18 }, columns: 4, spacing: 120 }
  wharf: { side: neutral, at: [2200, 2520], units: { house: 20 }, columns: 2, spacing: 120 }
  east_side: { side: neutral, at: [2950, 1250], units: { house: 20 }, columns: 5, spacing: 110 }
  west_side: { side: neutral, at: [720, 1550], units: { house: 24 }, columns: 8, spacing: 110 }

  gate_watch: { at: [1250, 780], units: { trooper: 4, grenadier: 2, machine_gunner: 1 }, columns: 2, spacing: 22 }
  bridge_watch:
    at: [2250, 760]
    columns: 3
    spacing: 22
    one_of:
      - units: { tank_hunter: 3, machine_gunner: 2, trooper: 3 }
      - units: { commando: 2, grenadier: 3, trooper: 3 }
  warders: { at: [3050, 950], units: { commando: 2, grenadier: 2, trooper: 4 }, columns: 4, spacing: 22 }
  roadblock: { at: [2250, 2320], units: { tank_hunter: 2, machine_gunner: 2, trooper: 2 }, columns: 2, spacing: 22 }
  pursuit:
    at: [3380, 260]
    waits: true
    start_time: 10
    route: [[3150, 700], [3150, 2250], lock_street, [900, 2250]]
    one_of:
      - { units: { gun_carrier: 3 }, per_player: { scout_car: 1 } }
      - { units: { scout_car: 2, tank: 1 }, per_player: { scout_car: 1 } }
  cut_off:
    at: [150, 2250]
    units: { tank: 2, gun_carrier: 1 }
    waits: true
    route: [[900, 2250], [1300, 2250]]
  townsfolk:
    when: water_brought
    side: town
    at: [1350, 2330]
    units: { tank_hunter: 4, grenadier: 3, trooper: 4 }
    columns: 2
    spacing: 24

scenery:
  - { kind: gun, places: [[2150, 600], [3050, 2140]] }
  - { kind: carrier, at: [2750, 620], facing: 180 }

triggers:
  chase: { enters: bridge, who: van, do: { say: { from: Marrow, text: "Is it usual to be shot at from both ends of a bridge?" } } }
  cut_off:
    enters: street
    who: van
    do: { wake: cut_off, say: Tanks at the bottom of Lock Street. Somebody told them about the boat. Get in front of her. }

objectives:
  power: { text: Wreck the power station, destroy: power, optional: true, credits: 300 }
  door:
    text: Put a commander at the Toll House door
    reach: door
    count: 1
    credits: 300
    on_met:
      wake: [van, pursuit]
      expose: van
      assign: boat
      say: { from: Marrow, text: "You took your time. The lake is rising a foot a day, did they tell you that?" }
  boat:
    text: See Marrow to Eel Stairs
    finish_route: van
    hidden: true
    credits: 800
    on_met: { set: { keeper_safe: 1 } }
  alive: { text: Keep Marrow alive, keep_safe: van }

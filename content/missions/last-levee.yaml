# Thaw, after a defeat in the delta or the sound. A defence of three approaches in a storm.
format: 1
title: The Last Levee
description: Hold the great pump at Saltings through a night of storm
kind: defence
weather: storm
time: night
time_limit: 600
voice: Quill

counters: { haulers_lost: 11, farm_burnt: 12 }

briefing:
  - They have followed us home. If the great pump at Saltings stops on a night like this, the sea will finish the war
    for them. Keep it standing for five minutes, until the tide covers their roads.
  - There are three ways in, by the north dyke, the east road and the water. Watchers lie out on both roads, and our
    two howitzers will shell whatever they report. Heat-seekers are useless in this weather, theirs and ours.
  - { text: The tower guns that you brought down the dyke road are mounted and manned., when: haulers_lost < 2 }
  - { text: The tower guns are at the bottom of Black Mere with their haulers. You are the towers., when: haulers_lost >= 2 }
  - A tender is yours to command. It can patch a walker between attacks.

points:
  pump: [900, 1700]
  north_gate: [1100, 1100]
  east_gate: [1550, 1750]
  ridge: [2150, 1250]

ground:
  sectors: { east: 7, south: 6 }
  landforms:
    - { raise: 30, at: ridge, radius: 80, slope: 200 }
    - { level: -25, at: [0, 2650], to: [3584, 2750], radius: 420, slope: 140 }
    - { level: -20, at: [300, 300], to: [450, 1000], radius: 260, slope: 120 }
    - { level: -20, at: [1800, 400], to: [1650, 950], radius: 180, slope: 110 }
  roads:
    - [[1150, 60], north_gate, [1100, 1750], east_gate, [2600, 1800], [3520, 1500]]

start: { at: [1250, 1550], facing: -30, technology: 1 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

actors:
  pump: { unit: pump_house, side: league, at: pump, label: The great pump }
  tender: { unit: tender, side: players, at: [1000, 1500] }
  siege:
    unit: mobile_howitzer
    weapons: { gun: siege_gun }
    at: [3450, 300]
    waits: true
    task: artillery
    route: [[2400, 1100], [1950, 1350]]
    targets: [pump]

groups:
  town: { side: neutral, at: [620, 1500], units: { house: 6 }, columns: 3, spacing: 72 }
  guns: { side: league, at: [950, 1880], units: { mobile_howitzer: 2 }, columns: 2, dug_in: true, task: artillery }
  militia: { side: league, at: [1400, 1850], units: { trooper: 3, grenadier: 2 }, columns: 5, spacing: 24 }
  farmhands:
    when: not farm_burnt
    side: league
    at: [1020, 1200]
    units: { tank_hunter: 2, machine_gunner: 2 }
    columns: 4
    spacing: 24

  first:
    at: [3400, 1550]
    columns: 2
    start_time: 15
    route: [[2600, 1800], east_gate, [1050, 1720]]
    one_of:
      - units: { tank: 3, gun_carrier: 2 }
      - units: { tank: 2, strider: 1, scout_car: 2 }
  second:
    at: [1150, 240]
    facing: 90
    columns: 3
    waits: true
    units: { gun_carrier: 2, rocketeer: 3, commando: 3 }
    route: [north_gate, [1020, 1600]]
  boats:
    at: [3400, 2700]
    units: { patrol_boat: 2 }
    spacing: 80
    waits: true
    route: [[2000, 2500], [950, 2270]]
  third:
    at: [3450, 1900]
    columns: 2
    waits: true
    route: [[2600, 1800], east_gate, [1050, 1720]]
    one_of:
      - { units: { heavy_tank: 1, tank: 3 }, per_player: { tank: 1 } }
      - { units: { tank: 5 }, per_player: { tank: 1 } }
  last:
    at: [2500, 150]
    columns: 2
    waits: true
    units: { tank: 3 }
    route: [[2200, 1000], [1500, 1400], [1050, 1650]]

scenery:
  - { kind: gun, side: league, places: [[1200, 1200], [1480, 1640]], when: haulers_lost < 2 }
  - { kind: recon, side: league, places: [[1130, 1050], [1650, 1760]], range: 260 }

triggers:
  east: { after: 20, do: { say: { from: East watcher, text: Engines on the east road. No lights. } } }
  north: { after: 85, do: { wake: second, say: { from: North watcher, text: Men on the north dyke. Dozens of boots. } } }
  siege:
    after: 120
    do:
      wake: siege
      assign: siege
      say: A siege gun is coming round by the ridge, and it outranges everything we have. Somebody must go out to it.
  water: { after: 170, do: { wake: boats, say: Boats in the channel. They have come in on the flood. } }
  all: { after: 215, do: { wake: [third, last], say: That is everything they have left. One more minute and a half. } }

objectives:
  siege: { text: Silence the siege gun, destroy: siege, hidden: true, credits: 250 }
  hold:
    text: Hold until the tide turns
    hold_out: 300
    at: [1250, 1550]
    credits: 900
    on_met: { say: The roads are under. Whatever is still on this side is yours. }
  pump: { text: Keep the great pump standing, keep_safe: pump }
  sound: { text: Keep the pump above half its strength, keep_healthy: pump, optional: true, credits: 200 }

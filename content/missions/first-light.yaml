# Thaw, in the delta. A gentle start: one bridge, one garrison, and a mast that matters tomorrow.
format: 1
title: First Light
description: Take back Number Nine pump house before the tide turns
kind: strike
time: dawn
time_limit: 900
voice: Quill

counters: { mast_down: 10 }

briefing:
  - Conservancy police took Number Nine pump house last night and stopped the pumps. By the evening tide, four
    villages will be standing in salt water.
  - Follow the road over the canal and clear the yard. They have gun carriers and a few men, and they are not
    expecting dyke walkers with cannon bolted on.
  - They have also put up a radio mast on Gallows Knoll, south of the road. If you want it down, do that first.
    We have a convoy passing under it tomorrow.

points:
  shed: [300, 1500]
  bridge: [1100, 1250]
  fork: [1600, 1100]
  yard: [2000, 720]
  knoll: [1850, 1680]

ground:
  sectors: { east: 6, south: 4 }
  landforms:
    - { raise: 45, at: knoll, radius: 90, slope: 260 }
    - { level: -20, at: [1000, 0], to: [1200, 2048], radius: 45, slope: 90 }
    - { level: -20, at: [1030, 330], to: [2000, 380], radius: 30, slope: 80 }
    - { level: -15, at: [380, 560], radius: 170, slope: 150 }
  roads:
    - [shed, [800, 1330], bridge, fork, yard, [2500, 600], [3000, 200]]

start: { at: shed, facing: -20, technology: 0 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

actors:
  pumps: { unit: pump_house, side: league, at: [2020, 560], protected: true, label: Number Nine }
  mast:
    unit: radio_mast
    at: knoll
    label: Radio mast
    on_destroyed: { set: { mast_down: 1 }, say: There goes their radio. The hauliers will thank you. }

groups:
  village: { side: neutral, at: [560, 1150], units: { house: 4 }, columns: 2, spacing: 80 }
  sentries: { at: [1380, 1230], facing: 170, units: { trooper: 3 }, columns: 3, spacing: 24 }
  garrison:
    at: [2060, 800]
    facing: 140
    columns: 3
    label: Garrison
    one_of:
      - units: { gun_carrier: 3 }
      - units: { gun_carrier: 2, machine_gunner: 2 }
      - units: { scout_car: 2, gun_carrier: 1, grenadier: 2 }
    on_destroyed:
      wake: relief
      assign: relief
      say: The pumps are turning. Wait. Tracks on the north road, and those are no police. Stand by the yard.
  relief:
    at: [2950, 240]
    units: { tank: 2 }
    waits: true
    route: [[2500, 600], yard, fork]

scenery:
  - { kind: carrier, at: [1450, 1050], facing: 160 }

triggers:
  welcome: { after: 2, do: { say: "Quill here, on the company net. Keep the four of you together and take the road east." } }
  crossing:
    enters: canal
    do: { say: Sentries at the far end. Your missiles outrange them if the Courser does the looking. }

areas:
  canal: { at: bridge, radius: 320 }

objectives:
  mast: { text: Fell the radio mast, destroy: mast, optional: true, credits: 200 }
  garrison: { text: Clear the pump house yard, destroy: garrison, credits: 400 }
  relief: { text: Stop the tanks from the north road, destroy: relief, hidden: true, credits: 200 }

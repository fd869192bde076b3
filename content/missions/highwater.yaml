# Thaw, at the dam. Take the gatehouse, then defend the dam from those who built it. Most of the campaign's counters
# are spent here.
format: 1
title: Highwater
description: Take the dam, and open it before the lake or the Conservancy does
kind: assault
time: dawn
time_limit: 840
voice: Quill

counters: { column_broken: 16, keeper_safe: 18, warden_caught: 19, foothold: 20, guns_plotted: 21, bastions: 34 }

briefing:
  - The thaw began in the night. In fourteen minutes the lake goes over the top of Highwater, and after that there is no
    dam, no Locktown and no delta. The sluice has to be opened, and slowly.
  - Knock out the two gun batteries on the shoulders of the valley, and put a commander at the gatehouse. Then keep
    everybody off it while the gates are wound.
  - { text: Marrow is with us. She says that she can do it in ninety seconds if nobody talks to her., when: keeper_safe }
  - { text: Without Marrow we have a manual and a crowbar. Allow three minutes., when: not keeper_safe }
  - { text: Six tanks from our factory below the pass are yours to command., when: foothold }
  - { text: Our howitzers have your survey from the glacier and will open on the batteries., when: guns_plotted }
  - { text: Oster is up there in a siege walker. He has said that he will see the dam broken before he sees it opened., when: not warden_caught }

points:
  foot: [2300, 4250]
  west_shoulder: [1150, 2500]
  east_shoulder: [3450, 2500]
  gatehouse: [2300, 1400]
  apron: [2300, 1680]

ground:
  sectors: { east: 9, south: 9 }
  landforms:
    - { raise: 60, at: [0, 1200], to: [4608, 1200], radius: 700, slope: 500 }
    - { raise: 60, at: west_shoulder, radius: 140, slope: 340 }
    - { raise: 60, at: east_shoulder, radius: 140, slope: 340 }
    - { raise: 220, at: [150, 2300], to: [500, 4608], radius: 150, slope: 200 }
    - { raise: 220, at: [4450, 2300], to: [4100, 4608], radius: 150, slope: 200 }
    - { level: -40, at: [1300, 500], to: [3300, 500], radius: 640, slope: 110 }
    - { level: -8, at: [2300, 2500], to: [2050, 3700], radius: 30, slope: 130 }
  roads:
    - [[2450, 4550], [2650, 3200], [2600, 2100], [2450, 1560]]
    - [[100, 1560], [4500, 1560]]

areas:
  apron: { at: apron, radius: 220, label: Gatehouse }

start: { at: foot, facing: -90, technology: 3 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

actors:
  gates: { unit: sluice, side: league, at: gatehouse, protected: true, label: The sluice }
  west_battery:
    unit: gun_battery
    at: west_shoulder
    task: artillery
    label: Battery
    on_destroyed: { add: { bastions: 1 } }
  east_battery:
    unit: gun_battery
    at: east_shoulder
    task: artillery
    label: Battery
    on_destroyed: { add: { bastions: 1 } }
  tender: { unit: tender, side: players, at: [2300, 4420] }
  warden:
    when: not warden_caught
    unit: juggernaut
    at: [200, 1560]
    waits: true
    start_time: 35
    route: [[1400, 1560], [2100, 1540]]
    on_destroyed: { say: That was the Warden. Nobody is giving orders up there now. }
  cutter:
    unit: destroyer
    at: [3500, 250]
    waits: true
    start_time: 20
    route: [[2800, 800], [2400, 1020]]

groups:
  tanks: { when: foothold, side: players, at: [2600, 4300], facing: -90, units: { tank: 6 }, columns: 3 }
  west_guns:
    when: guns_plotted
    side: league
    at: [1500, 4000]
    units: { mobile_howitzer: 1 }
    task: artillery
    route: [[1350, 3200]]
    targets: [west_shoulder]
  east_guns:
    when: guns_plotted
    side: league
    at: [3100, 4000]
    units: { mobile_howitzer: 1 }
    task: artillery
    route: [[3250, 3200]]
    targets: [east_shoulder]
  cover:
    side: league
    at: [2000, 4500]
    units: { fighter: 2 }
    columns: 2
    spacing: 60
    waits: true
    task: sweep
    loop: true
    route: [[1600, 1200], [3000, 1200]]
  flak: { side: league, at: [2450, 4500], units: { flak_track: 2 }, waits: true, task: air_defence, route: [[2500, 1850]] }

  valley_guard:
    at: [2600, 2700]
    facing: 90
    columns: 3
    one_of:
      - { units: { tank: 3, rocket_truck: 1 }, per_player: { tank: 1 } }
      - { units: { strider: 2, tank: 1 }, per_player: { tank: 1 } }
  gate_guard: { at: [2150, 1750], facing: 90, units: { commando: 3, machine_gunner: 3 }, columns: 6, spacing: 24 }
  sappers:
    at: [4400, 1560]
    columns: 2
    waits: true
    route: [[3200, 1560], [2450, 1520]]
    one_of:
      - units: { tank: 3, gun_carrier: 2 }
      - units: { strider: 2, tank: 2 }
  column:
    when: not column_broken
    at: [4400, 1750]
    units: { heavy_tank: 1, tank: 1 }
    waits: true
    start_time: 45
    route: [[3200, 1650], [2500, 1560]]
  bombers:
    at: [300, 200]
    units: { bomber: 2 }
    columns: 2
    spacing: 70
    waits: true
    start_time: 55
    task: strategic_bombing
    subject: gates
    route: [gatehouse]

scenery:
  - { kind: recon, side: enemy, at: [2500, 3050], range: 300 }
  - { kind: gun, places: [[1350, 2650], [3250, 2650]] }
  - { kind: carrier, at: [2700, 1800], facing: 100 }

triggers:
  ranging: { after: 6, do: { say: They have the road taped for the batteries. Keep off the middle of the valley. } }
  open: { counter: bastions, reaches: 2, do: { wake: flak, assign: gatehouse, say: Both batteries are out. The gatehouse now. } }
  late: { after: 660, do: { say: Water is slopping over the crest. Three minutes. } }

objectives:
  west: { text: Knock out the west battery, destroy: west_battery, credits: 300 }
  east: { text: Knock out the east battery, destroy: east_battery, credits: 300 }
  gatehouse:
    text: Put a commander at the gatehouse
    reach: apron
    count: 1
    hidden: true
    on_met:
      wake: [sappers, column, warden, cutter, bombers, cover]
      expose: gates
      assign: [marrow, crowbar]
      say: We are in, and winding. They are coming along the crest, and they are not aiming at you. They mean to break the dam.
  marrow: { when: keeper_safe, text: Hold while Marrow winds the gates, hold_out: 90, at: apron, hidden: true, credits: 1000 }
  crowbar: { when: not keeper_safe, text: Hold while the gates are wound, hold_out: 180, at: apron, hidden: true, credits: 1000 }
  gates: { text: Keep the sluice above a third of its strength, keep_healthy: gates, percent: 33 }

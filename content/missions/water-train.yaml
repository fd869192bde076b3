# Thaw, in the pans. Where the armoured train is stopped decides what its guns can reach afterwards.
format: 1
title: The Water Train
description: Steal a train of water from under the guns of the Overseer
kind: raid
time_limit: 780
voice: Quill

counters: { airfield_down: 14, water_brought: 15 }

briefing:
  - Locktown gets its water by rail, a cup at a time, for good behaviour. Four full tankers are standing at Cinder Halt.
    The driver is ours. Clear the halt and she will take them east at once, so do not clear it until you are ready.
  - The armoured train Overseer works the line beside hers. Wreck its engine and it stops where it is, with its guns
    still manned. Mind where that is.
  - A wrecked wagon strands everything behind it. The engine and one tanker will do. With all four, the town will open
    its gates to us, and we need not fight our way round by the kilns.
  - { text: Mirage Field is ashes. You will see it from the line., when: airfield_down }
  - { text: Mirage Field is still flying. Expect gunships once she is moving., when: not airfield_down }

points:
  halt: [700, 2500]
  cutting: [3000, 1750]
  gate: [5700, 1000]

ground:
  sectors: { east: 12, south: 6 }
  landforms:
    - { raise: 90, at: [2500, 2350], to: [3500, 2250], radius: 70, slope: 110 }
    - { raise: 70, at: [1500, 450], to: [2100, 350], radius: 60, slope: 280 }
    - { raise: 80, at: [4500, 2300], radius: 120, slope: 330 }
    - { level: -14, at: [4000, 1100], to: [4150, 300], radius: 40, slope: 120 }
  rails:
    - [[420, 2500], [1500, 2450], [2200, 1850], [3700, 1700], [4600, 1450], [5200, 1050], [5900, 1000]]
    - [[3900, 1520], [2300, 1660], [1700, 1250], [600, 1150]]

areas:
  gate: { at: gate, radius: 260, label: Locktown line }
  cutting: { at: cutting, radius: 350 }
  last_bend: { at: [4300, 1530], radius: 260 }

start: { at: [300, 500], facing: 50, technology: 1 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

actors:
  mirage: { unit: airfield, at: [3900, 2850], wrecked: airfield_down }

groups:
  overseer:
    rail: 1
    label: The Overseer
    loop: true
    route: [[700, 1160], [3700, 1540]]
    one_of:
      - units: { goods_engine: 1, gun_wagon: 3, flak_wagon: 1 }
      - units: { goods_engine: 1, flak_wagon: 1, gun_wagon: 2, freight_wagon: 1 }
  water:
    side: league
    rail: 0
    units: { goods_engine: 1, tanker_wagon: 4 }
    label: Water train
    waits: true
    protected: true
    start_time: 10
    route: [[5850, 1000]]
  guard:
    at: [800, 2330]
    facing: -90
    columns: 3
    label: Cinder Halt
    one_of:
      - units: { tank: 2, machine_gunner: 3 }
      - units: { gun_carrier: 2, tank: 1, tank_hunter: 2 }
    on_destroyed:
      wake: water
      expose: water
      assign: [deliver, whole]
      say: { from: Driver, text: "Brakes off. She is slow, and she does not reverse, so keep the line clear." }
  halt: { side: neutral, at: [700, 2680], units: { warehouse: 1, house: 2 }, columns: 3, facing: 90, spacing: 90 }
  gunships:
    when: not airfield_down
    at: [4100, 2850]
    units: { gunship: 2 }
    columns: 2
    spacing: 60
    waits: true
    task: strike
    route: [[3700, 1700], [2600, 1800]]
  hunters:
    at: [5900, 2700]
    columns: 2
    waits: true
    route: [[5300, 1700], [5000, 1300], [4400, 1550]]
    one_of:
      - { units: { tank: 4 }, per_player: { scout_car: 1 } }
      - { units: { strider: 2, gun_carrier: 2 }, per_player: { scout_car: 1 } }

scenery:
  - { kind: tank, at: [3650, 1880], facing: 180 }
  - { kind: gun, at: [5350, 900] }

triggers:
  air: { enters: cutting, who: water, do: { wake: gunships, say: { from: Driver, text: In the cutting now. Half way. } } }
  hunters:
    enters: last_bend
    who: water
    do: { wake: hunters, say: Dust to the south-east. They mean to shoot the tankers sooner than lose them. }

objectives:
  overseer:
    text: Wreck the Overseer's engine
    destroy: overseer
    category: goods_engine
    credits: 400
  halt: { text: Clear Cinder Halt, destroy: guard, credits: 200 }
  deliver: { text: Bring the engine and a tanker to the Locktown line, reach: gate, who: water, count: 2, hidden: true, credits: 600 }
  engine: { text: Keep the water train's engine whole, keep_safe: water, category: goods_engine }
  whole:
    text: Lose no tanker
    keep_safe: water
    optional: true
    hidden: true
    credits: 400
    on_met: { set: { water_brought: 1 } }

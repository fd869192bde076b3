# Thaw, in the pass. A survey in a blizzard, past more than the company could fight, with one way to even the odds.
format: 1
title: Whiteout
description: Cross the glacier in a blizzard and plot the dam's guns
kind: recon
weather: storm
time_limit: 660
voice: Quill

counters: { guns_plotted: 21, cairns: 33 }

briefing:
  - The road is held, so we go over the glacier, and the blizzard is the only cover there is. It will blow itself out in
    eleven minutes.
  - Three survey cairns overlook the dam. Put a commander on each, and our gunners will know where to shoot when the day
    comes. Then get down to the ice cave.
  - A battalion is wintering in the hollow. Its listening posts are on your map; stay out of their rings, because you
    cannot beat what they would wake.
  - The road crews keep their blasting powder in a hut above that hollow, under a great deal of snow. I mention it only
    as a point of interest.

points:
  col: [350, 2650]
  first: [1250, 650]
  second: [3050, 450]
  third: [4750, 1000]
  hollow: [2700, 1850]
  hut: [3650, 1250]
  cave: [4650, 2800]

ground:
  sectors: { east: 10, south: 6 }
  base_height: 60
  landforms:
    - { raise: 70, at: first, radius: 90, slope: 320 }
    - { raise: 70, at: second, radius: 90, slope: 320 }
    - { raise: 70, at: third, radius: 90, slope: 320 }
    - { raise: -35, at: hollow, radius: 300, slope: 260 }
    - { raise: 190, at: [2250, 1150], to: [3250, 1200], radius: 60, slope: 130 }
    - { raise: 170, at: [1300, 1900], to: [1500, 2900], radius: 70, slope: 130 }
    - { raise: 170, at: [3750, 1900], to: [3800, 2700], radius: 70, slope: 130 }
    - { level: -20, at: [2000, 0], to: [2100, 250], radius: 40, slope: 60 }

areas:
  first: { at: first, radius: 150, label: First cairn }
  second: { at: second, radius: 150, label: Second cairn }
  third: { at: third, radius: 150, label: Third cairn }
  west_ears: { at: [1850, 1550], radius: 480, label: Listening post }
  east_ears: { at: [3450, 1900], radius: 420, label: Listening post }
  cave: { at: cave, radius: 240, label: Ice cave }

start: { at: col, facing: -70, technology: 3 }

sides:
  enemy: { title: The Conservancy }

actors:
  west_post: { unit: low_level_radar, at: [1850, 1550], protected: true }
  east_post: { unit: low_level_radar, at: [3450, 1900], protected: true }
  hut:
    unit: house
    at: hut
    label: Powder hut
    on_destroyed: { demolish: [battalion, huts], say: The whole face is moving. Well. There was a battalion there. }

groups:
  huts: { at: [2700, 2050], units: { barracks: 1, storehouse: 2 }, columns: 3, facing: 90, spacing: 110 }
  battalion:
    at: hollow
    columns: 4
    spacing: 50
    units: { heavy_tank: 3, tank: 6, strider: 2 }
    waits: true
    label: Battalion
    route: [[3500, 1550], [4400, 1500], [4600, 2500]]
  ski_patrol:
    at: [700, 1200]
    columns: 3
    spacing: 24
    loop: true
    route: [[1000, 1000], [500, 1500]]
    units: { rocketeer: 3, rifleman: 3 }
  ridge_patrol:
    at: [2500, 550]
    columns: 2
    loop: true
    route: [[3400, 550], [2400, 600]]
    one_of:
      - { units: { strider: 2, gun_carrier: 1 }, per_player: { gun_carrier: 1 } }
      - { units: { tank: 3, scout_car: 1 }, per_player: { gun_carrier: 1 } }
  cave_party:
    at: [4950, 2950]
    columns: 2
    waits: true
    route: [[4650, 2400], [4650, 1700]]
    one_of:
      - units: { heavy_tank: 1, tank: 2 }
      - units: { strider: 2, tank: 2 }

scenery:
  - { kind: gun, at: [4600, 800] }
  - { kind: tank, at: [1500, 520], facing: 150 }

triggers:
  heard: { enters: [west_ears, east_ears], do: { wake: battalion, say: They have heard you. Run. } }

objectives:
  first: { text: Take a sight from the first cairn, reach: first, count: 1, on_met: { add: { cairns: 1 } } }
  second: { text: Take a sight from the second cairn, reach: second, count: 1, on_met: { add: { cairns: 1 } } }
  third: { text: Take a sight from the third cairn, reach: third, count: 1, on_met: { add: { cairns: 1 } } }
  plot:
    text: Plot the guns from all three
    counter: cairns
    count: 3
    at: third
    credits: 700
    on_met:
      set: { guns_plotted: 1 }
      wake: cave_party
      assign: cave
      say: That is every gun on the dam. Now for the cave. Somebody else has had the same idea, and is coming out of it.
  cave: { text: Get down to the ice cave, reach: cave, hidden: true, credits: 600 }
  unheard: { text: Stay out of the listening posts' rings, keep_out: [west_ears, east_ears], optional: true, credits: 400 }

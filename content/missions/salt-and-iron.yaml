# Thaw, at the kilns. Two battle cells at once, each a little too much for its friends, and one company to tip them.
format: 1
title: Salt and Iron
description: Tip two tank battles at once, and break the Iron Column
kind: assault
time_limit: 780
voice: Quill

counters: { column_broken: 16 }

briefing:
  - The Iron Column is drawn up before the lime kilns, across the only road that has wells. We have water for one day.
    The League has scraped together two squadrons, and they go in a minute apart, first north of the slag ridge and then south.
  - Each is outnumbered, and will break if it is left alone. You cannot be on both sides of the ridge, but there is a gap
    in the middle of it.
  - Our howitzers will shell anything that a Courser can see. Theirs do the same for the scout cars on the ridge.
  - Then wreck the Column's headquarters. We need six tanks left to hold the wells.

points:
  north_field: [2150, 1000]
  south_field: [2150, 2600]
  gap: [2400, 1800]
  kilns: [4550, 1800]

ground:
  sectors: { east: 10, south: 7 }
  landforms:
    - { raise: 90, at: [1500, 1800], to: [2050, 1800], radius: 60, slope: 90 }
    - { raise: 90, at: [2800, 1800], to: [3500, 1800], radius: 60, slope: 90 }
    - { raise: 30, at: gap, radius: 60, slope: 200 }
    - { raise: 60, at: [3900, 400], radius: 100, slope: 300 }
    - { level: -12, at: [4700, 2700], radius: 70, slope: 140 }
  roads:
    - [[100, 2150], [3700, 2150], [4400, 2000], [5050, 2000]]

areas:
  works: { at: kilns, radius: 1000 }

start: { at: [700, 1400], technology: 2 }

sides:
  enemy: { title: The Iron Column }
  league: { title: The Delta League, ally: true }

actors:
  headquarters: { unit: headquarters, at: kilns, label: Headquarters }
  tender: { unit: tender, side: players, at: [560, 1400] }

groups:
  kilns: { side: neutral, at: [4800, 1500], units: { warehouse: 3 }, spacing: 100 }
  north:
    side: league
    at: [800, 900]
    units: { tank: 10 }
    columns: 5
    label: North squadron
    start_time: 25
    route: [[1300, 950], { at: north_field, battle: true }, [3600, 1200]]
  south:
    side: league
    at: [700, 2700]
    units: { tank: 10 }
    columns: 5
    label: South squadron
    start_time: 95
    route: [[1300, 2650], { at: south_field, battle: true }, [3600, 2450]]
  howitzers:
    side: league
    at: [500, 1800]
    units: { mobile_howitzer: 2 }
    columns: 2
    task: artillery
    start_time: 20
    route: [[1750, 1400]]

  iron_north:
    at: [3700, 1000]
    columns: 4
    start_time: 28
    label: Iron Column
    route: [[3200, 1000], { at: [2520, 1000], battle: true }, [900, 1000]]
    one_of:
      - units: { tank: 12 }
      - units: { heavy_tank: 1, tank: 9 }
  iron_south:
    at: [3700, 2600]
    columns: 4
    start_time: 100
    label: Iron Column
    route: [[3200, 2600], { at: [2520, 2600], battle: true }, [900, 2600]]
    one_of:
      - units: { tank: 12 }
      - units: { heavy_tank: 1, tank: 9 }
  spotters: { at: gap, facing: 180, units: { scout_car: 2 }, columns: 2, task: fortification, label: Scouts }
  battery: { at: [2950, 2050], facing: 180, units: { mobile_howitzer: 1 }, task: artillery }
  guard:
    at: [4950, 2300]
    columns: 2
    spacing: 56
    waits: true
    route: [[4300, 2050], [3800, 1800]]
    one_of:
      # Outside a campaign the company comes in stock machines.
      - { units: { heavy_tank: 1, tank: 1 }, per_player: { tank: 1 }, when: node = 99 }
      - { units: { heavy_tank: 2 }, per_player: { tank: 1 }, when: node != 99 }
      - { units: { juggernaut: 1 }, per_player: { tank: 1 }, when: node != 99 }
    on_destroyed: { set: { column_broken: 1 }, say: That was the colonel. The Iron Column will not form again. }

scenery:
  - { kind: gun, at: [4350, 1650] }
  - { kind: carrier, at: [4300, 1900], facing: 180 }

triggers:
  north: { after: 25, do: { say: { from: North squadron, text: Moving off. We would be glad of company. } } }
  south: { after: 95, do: { say: { from: South squadron, text: "Our turn. Is anybody coming through that gap?" } } }
  guard:
    enters: works
    do: { wake: guard, assign: guard, say: Something heavy is backing out of the kilns. It is the colonel's own guard. }

objectives:
  north: { text: Break the northern wing, damage: iron_north, percent: 65, credits: 300 }
  south: { text: Break the southern wing, damage: iron_south, percent: 65, credits: 300 }
  guard: { text: Destroy the colonel's guard, destroy: guard, optional: true, hidden: true, credits: 400 }
  headquarters: { text: Wreck the headquarters, destroy: headquarters, credits: 500 }
  tanks: { text: Keep six of the League's tanks, keep_safe: league, category: tank, count: 6 }

# Thaw, in the pans. Radars direct the enemy's patrols; the company blinds them so that bombers can get through.
format: 1
title: Under the Radar
description: Blind two radars by night, and bring the bombers in on Mirage Field
kind: strike
time: night
time_limit: 780
voice: Quill

counters: { ships_lost: 13, airfield_down: 14, radars: 31 }

briefing:
  - This was a lake until they shut the sluice. Now it is forty miles of salt with no cover, and nothing of ours can cross
    it while Mirage Field has aircraft.
  - Two radars on the old islands steer their fighters. Put both out, and our bombers will start for the field at once.
    You then have the choice of watching, or of going in to finish it.
  - A tank company is asleep in the camp between the islands. The short way goes through its pickets. The long way, round
    by the north, does not.
  - { text: The grain ships carried aviation spirit under the wheat. We can put up four bombers., when: ships_lost < 2 }
  - { text: Most of our aviation spirit sank in Tern Sound. We can put up two bombers., when: ships_lost >= 2 }

points:
  wadi: [400, 3600]
  west_isle: [1200, 1300]
  east_isle: [3900, 900]
  camp: [2550, 1950]
  field: [4350, 3100]
  rally: [2500, 3750]

ground:
  sectors: { east: 10, south: 8 }
  landforms:
    - { raise: 80, at: west_isle, radius: 130, slope: 360 }
    - { raise: 80, at: east_isle, radius: 130, slope: 360 }
    - { raise: 110, at: [2250, 1000], to: [2850, 950], radius: 60, slope: 90 }
    - { raise: 90, at: [1500, 2700], to: [2900, 2950], radius: 50, slope: 80 }
    - { level: -12, at: [600, 500], radius: 120, slope: 140 }
  roads:
    - [camp, [3500, 2300], [4100, 2900]]

areas:
  pickets: { at: camp, radius: 820, label: Pickets }
  rally: { at: rally, radius: 280, label: Rally point }
  approach: { at: field, radius: 1300 }

start: { at: wadi, facing: -70, technology: 1 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

territory:
  - { side: enemy, from: [1024, 0], to: [5120, 4096] }
  - { side: league, from: [0, 0], to: [1024, 4096] }

actors:
  west_radar:
    unit: long_range_radar
    at: west_isle
    label: Radar
    on_destroyed: { add: { radars: 1 }, say: The west radar is off the air. }
  east_radar:
    unit: long_range_radar
    at: east_isle
    label: Radar
    on_destroyed: { add: { radars: 1 }, say: The east radar is off the air. }
  spare_radar: { unit: search_radar, at: [4250, 2150] }
  field:
    unit: airfield
    at: field
    label: Mirage Field
    on_destroyed: { set: { airfield_down: 1 }, assign: leave, say: Mirage Field is finished. Make for the rally point. }
  home_strip: { unit: landing_pad, side: league, at: [150, 3950] }

groups:
  camp:
    at: camp
    columns: 3
    waits: true
    label: Tank camp
    route: [[3300, 1500], [4000, 2000], [4150, 2850]]
    one_of:
      - units: { tank: 6 }
      - units: { heavy_tank: 1, tank: 3 }
  tents: { at: [2450, 1800], units: { storehouse: 2 }, columns: 2, spacing: 90 }
  west_guard:
    at: [1300, 1550]
    facing: 110
    columns: 3
    one_of:
      - units: { tank: 2, trooper: 3 }
      - units: { gun_carrier: 3, tank_hunter: 2 }
  east_guard:
    at: [3700, 700]
    facing: 180
    columns: 2
    one_of:
      - { units: { strider: 2 }, per_player: { scout_car: 1 } }
      - { units: { tank: 2, rocket_truck: 1 }, per_player: { scout_car: 1 } }
  patrol:
    at: [4700, 3500]
    units: { fighter: 2 }
    columns: 2
    spacing: 60
    forbid: ground
    task: combat_air_patrol
    loop: true
    route: [[4800, 1600], [4700, 400]]
  bombers:
    side: league
    at: [300, 3850]
    columns: 2
    spacing: 70
    waits: true
    protected: true
    start_time: 25
    task: strategic_bombing
    subject: field
    route: [[2500, 3600], field]
    one_of:
      - { units: { bomber: 4 }, when: ships_lost < 2 }
      - { units: { bomber: 2 }, when: ships_lost >= 2 }
  escort: { side: league, at: [120, 3750], units: { fighter: 1 }, waits: true, start_time: 26, task: escort, subject: bombers }

scenery:
  - { kind: missile_site, at: [4550, 2850] }
  - { kind: gun, at: [4150, 3050] }
  - { kind: tank, at: [4350, 2800], facing: -90 }
  - { kind: recon, side: league, at: field, range: 200 }

triggers:
  alarm: { enters: pickets, do: { wake: camp, say: A flare over the camp. They are starting their engines. } }
  blind:
    counter: radars
    reaches: 2
    do:
      wake: [bombers, escort]
      expose: bombers
      assign: [spare, field]
      say:
        - Both down. The bombers are starting up.
        - A third set has just come on, south of you. It was not on our map. Kill it, or their fighters will be waiting.

objectives:
  west: { text: Destroy the west radar, destroy: west_radar, credits: 250 }
  east: { text: Destroy the east radar, destroy: east_radar, credits: 250 }
  spare: { text: Destroy the third radar, destroy: spare_radar, optional: true, hidden: true, credits: 200 }
  field: { text: See Mirage Field destroyed, destroy: field, hidden: true, credits: 500 }
  leave: { text: Reach the rally point, reach: rally, hidden: true }
  quiet: { text: Let the tank camp sleep, keep_waiting: camp, optional: true, credits: 300 }

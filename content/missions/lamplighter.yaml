# Thaw, in Locktown. The company clears the air and holds the light, and laser-guided bombs do the rest. If the
# power station fell in Lock Street, it lies wrecked here and the missile sites are dead.
format: 1
title: Lamplighter
description: Clear the smoke from the Citadel and light it for the bombers
kind: raid
time: dusk
time_limit: 720
voice: Quill

counters: { power_down: 17, warden_caught: 19, smoke: 32 }

briefing:
  - Warden Oster governs the river from the Citadel, in the middle of the old reservoir. Its walls would take you all
    night. Two strike jets can do it in a few passes, if somebody holds a laser on it.
  - Two smoke works keep it hidden. Wreck both, then bring a Courser or a Lancer to the shore, and the jets will follow
    your light. Friends on the rooftops have lamps on the flak towers.
  - { text: The power station is cold and the missile sites with it. The jets have only flak to fear., when: power_down }
  - text: Two missile sites cover the approach, and will have the jets unless you get there first. They draw on the
      power station, which is a softer target than either.
    when: not power_down
  - If the Warden lives to reach the dam, he will hold the pass against us, and we shall have to go round by the glacier.

points:
  quay: [350, 3150]
  citadel: [2300, 1750]
  west_works: [1000, 1300]
  east_works: [3550, 2500]
  power: [2300, 3200]
  north_gate: [3900, 150]

ground:
  sectors: { east: 8, south: 7 }
  landforms:
    - { level: -25, at: citadel, radius: 360, slope: 60 }
    - { level: 24, at: citadel, radius: 130, slope: 50 }
    - { level: -20, at: [2000, 1500], to: [1500, 0], radius: 45, slope: 60 }
    - { raise: 40, at: [3400, 1200], radius: 100, slope: 240 }
  roads:
    - [quay, [1300, 2700], [3200, 2700], [3200, 1750], [2750, 900], [1300, 900], [1300, 2700]]
    - [[2400, 1750], [3200, 1750]]
    - [[3200, 1750], [3900, 1750], north_gate]

areas:
  north_gate: { at: north_gate, radius: 200 }

start: { at: quay, facing: -40, technology: 2 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

actors:
  citadel: { unit: citadel, at: citadel, protected: true, label: The Citadel }
  west_works: { unit: fuel_depot, at: west_works, label: Smoke works, on_destroyed: { add: { smoke: 1 } } }
  east_works: { unit: fuel_depot, at: east_works, label: Smoke works, on_destroyed: { add: { smoke: 1 } } }
  power:
    unit: power_station
    at: power
    wrecked: power_down
    on_destroyed: { demolish: [west_site, east_site], say: The missile sites have burnt out their own gear. }
  warden:
    unit: prison_van
    at: [2410, 1750]
    waits: true
    protected: true
    task: convoy
    route: [[3200, 1750], [3900, 1750], north_gate]
    on_destroyed: { set: { warden_caught: 1 }, say: We have him. He is asking to speak to whoever is in charge. }

groups:
  west_side: { side: neutral, at: [1130, 2050], units: { house: 20 }, columns: 5, spacing: 120 }
  south_side: { side: neutral, at: [2900, 2900], units: { house: 22 }, columns: 2, spacing: 128 }
  shore: { side: neutral, at: [2750, 2520], units: { warehouse: 2, house: 8 }, spacing: 128 }
  north_side: { side: neutral, at: [3100, 620], units: { house: 18 }, columns: 3, spacing: 128 }
  pads: { side: league, at: [130, 3450], units: { landing_pad: 1 } }
  jets:
    side: league
    at: [300, 3450]
    units: { strike_jet: 2 }
    columns: 2
    spacing: 60
    waits: true
    task: laser_bombing
    loop: true
    route: [citadel, [700, 3000]]
  weasel:
    side: league
    at: [500, 3480]
    units: { gunship: 1 }
    waits: true
    task: counter_air
    route: [{ at: [1600, 2400], height: 25 }]
  ring_patrol:
    at: [1300, 1000]
    loop: true
    route: [[1300, 2600], [1300, 950]]
    one_of:
      - { units: { tank: 3 }, per_player: { gun_carrier: 1 } }
      - { units: { strider: 2, gun_carrier: 1 }, per_player: { gun_carrier: 1 } }
  works_guard: { at: [3400, 2350], facing: 160, units: { tank: 2, commando: 3 }, columns: 3 }
  household:
    at: [3950, 900]
    units: { heavy_tank: 1, tank: 2 }
    waits: true
    route: [[3900, 1750], [3200, 1750], [2900, 1850]]

scenery:
  - { kind: missile_site, at: [1620, 2150], name: west_site, wrecked: power_down }
  - { kind: missile_site, at: [2950, 2200], name: east_site, wrecked: power_down }
  - { kind: flak, places: [[1750, 1300], [2850, 1350]] }
  - { kind: gun, at: [1120, 1150] }
  - { kind: laser, side: league, places: [[1750, 1300], [2850, 1350]] }

triggers:
  clear:
    counter: smoke
    reaches: 2
    do:
      wake: [jets, weasel]
      expose: citadel
      assign: [breach, citadel]
      say: { from: Lamplighter, text: "Smoke is lifting. Two jets rolling. Show us a light and keep it steady." }
  gone: { enters: north_gate, who: warden, do: { say: The Warden is through the north gate. We shall meet him at the dam. } }

objectives:
  west: { text: Wreck the west smoke works, destroy: west_works, credits: 200 }
  east: { text: Wreck the east smoke works, destroy: east_works, credits: 200 }
  breach:
    text: Breach the Citadel's wall
    damage: citadel
    percent: 50
    hidden: true
    on_met:
      wake: [warden, household]
      expose: warden
      assign: warden
      say: A van has left by the east causeway, and his guard is coming to meet it. That is Oster. Stop him or finish the job?
  warden: { text: Stop the Warden's van, destroy: warden, within: 70, optional: true, hidden: true, credits: 500 }
  citadel: { text: Bring down the Citadel, destroy: citadel, hidden: true, credits: 900 }

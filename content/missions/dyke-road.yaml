# Thaw, in the delta. An escort that asks the company to be in two places. If the mast fell in First Light, it
# lies wrecked here and calls no gunships.
format: 1
title: The Dyke Road
description: See four pump haulers across the mere to Saltings
kind: escort
weather: cloudy
time_limit: 720
voice: Quill

counters: { mast_down: 10, haulers_lost: 11, farm_burnt: 12 }

briefing:
  - Four haulers are taking spare pumps and tower guns to Saltings. They leave in half a minute, they do a walking
    pace, and their drivers have been told to stop for nothing. Two must arrive.
  - The causeway over Black Mere is the bad part. They will be in single file, and somebody has been seen on the far
    bank with a range-finder. Get across ahead of them.
  - text: The mast on Gallows Knoll is scrap, so whoever is out there cannot call for aircraft.
    when: mast_down
  - text: The mast on Gallows Knoll is still up. Once the haulers are on the causeway it will call gunships, unless
      you fell it first.
    when: not mast_down

points:
  depot: [330, 2650]
  knoll: [900, 1850]
  west_bank: [1650, 2350]
  east_bank: [2650, 1950]
  cross: [3150, 1750]
  farm: [3650, 2550]
  bend: [3550, 1000]
  saltings: [4750, 560]

ground:
  sectors: { east: 10, south: 6 }
  landforms:
    - { raise: 45, at: knoll, radius: 90, slope: 260 }
    - { raise: 35, at: [2750, 1450], radius: 70, slope: 220 }
    - { level: -22, at: [1900, 1300], to: [2350, 3000], radius: 270, slope: 130 }
    - { level: -20, at: [1900, 1300], to: [1500, 0], radius: 50, slope: 100 }
    - { level: -20, at: [3900, 0], to: [4300, 1500], radius: 45, slope: 90 }
    - { level: -15, at: [4300, 1500], to: [4900, 1900], radius: 130, slope: 130 }
  roads:
    - [[120, 2680], depot, [1100, 2550], west_bank, east_bank, cross, bend, [4350, 720], saltings]
    - [cross, [3500, 2400]]

areas:
  causeway: { from: [1750, 1900], to: [2600, 2450], label: Causeway }
  crossroads: { at: cross, radius: 300 }
  last_mile: { at: bend, radius: 260 }
  town: { at: saltings, radius: 260, label: Saltings }

start: { at: [620, 2450], facing: -10, technology: 0 }

sides:
  enemy: { title: The Conservancy }
  league: { title: The Delta League, ally: true }

actors:
  mast:
    unit: radio_mast
    at: knoll
    wrecked: mast_down
    on_destroyed: { set: { mast_down: 1 }, demolish: gunships, say: The mast is down. Nobody will be calling aircraft. }

groups:
  haulers:
    side: league
    at: depot
    units: { hauler: 4 }
    label: Haulers
    task: convoy
    start_time: 30
    route: [[1100, 2550], west_bank, east_bank, cross, bend, [4350, 720], saltings]
    on_each_loss: { add: { haulers_lost: 1 }, say: We have lost a hauler. }
  farm:
    side: league
    at: farm
    units: { house: 4 }
    columns: 2
    spacing: 80
    label: Teasel Farm
    on_destroyed: { set: { farm_burnt: 1 }, say: Teasel Farm is gone. }
  town: { side: neutral, at: [4800, 320], units: { house: 6 }, columns: 2, spacing: 72 }

  mortars: { at: [2750, 1500], units: { mortar_team: 2 }, columns: 2, task: artillery }
  ambush:
    at: [2800, 2060]
    facing: 180
    columns: 3
    spacing: 30
    one_of:
      - units: { tank_hunter: 3, grenadier: 3 }
      - units: { rocketeer: 3, machine_gunner: 2 }
  burners:
    at: [4900, 2900]
    waits: true
    route: [[4300, 2700], [3800, 2600]]
    start_time: 15
    columns: 3
    one_of:
      - units: { gun_carrier: 3 }
      - units: { tank: 1, scout_car: 2 }
  blockers:
    at: [3100, 150]
    waits: true
    columns: 2
    route: [[3500, 600], [3800, 900], cross]
    one_of:
      - { units: { tank: 3 }, per_player: { scout_car: 1 } }
      - { units: { strider: 1, tank: 2 }, per_player: { scout_car: 1 } }
  gunships:
    when: not mast_down
    at: [2500, 150]
    units: { gunship: 2 }
    columns: 2
    spacing: 60
    waits: true
    task: air_interdiction
    route: [east_bank, cross, bend]

scenery:
  - { kind: recon, side: enemy, at: [2550, 1980], range: 300 }
  - { kind: tank, at: [3300, 1500], facing: 130 }
  - { kind: carrier, at: [4330, 850], facing: 180 }

triggers:
  rolling: { after: 30, do: { say: { from: Lead hauler, text: Rolling. Do try to be in front of us. } } }
  seen:
    enters: causeway
    who: haulers
    do: { wake: gunships, say: { from: Lead hauler, text: On the causeway. Water both sides and nowhere to turn. } }
  farm:
    enters: crossroads
    who: haulers
    do:
      wake: burners
      assign: farm
      say: Raiders are heading for Teasel Farm, south of the crossroads. The haulers will not wait. Send who you can spare.
  block:
    enters: last_mile
    who: haulers
    do: { wake: blockers, say: Armour from the north. The farm was to draw you off. }

objectives:
  arrive: { text: Bring two haulers to Saltings, finish_route: haulers, credits: 700 }
  two: { text: Keep two haulers running, keep_safe: haulers, count: 2 }
  all: { text: Lose no hauler, keep_safe: haulers, optional: true, credits: 250 }
  farm: { text: Keep a roof on Teasel Farm, keep_safe: farm, count: 1, optional: true, hidden: true, credits: 250 }

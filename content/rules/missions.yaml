# What missions add to the standard rules: the players' machines, things worth fighting over, and scenery.
# docs/rulesets.md explains each key.
format: 1
description: The machines, buildings and scenery of missions
extends: standard

time_limit: 0
wreck_life: 3600

units:
  # Chassis. Their weapons come from their mounts, below.
  courser:
    { title: Courser, categories: [walker, chassis, scout], health: 2000, radius: 10, height: 26, speed: 80,
      turn_rate: 220, sight: 680, designator_range: 600, recon_range: 650, cost: { metal: 300, time: 300 } }
  lancer:
    { title: Lancer, categories: [walker, chassis], health: 3400, radius: 12, height: 32, speed: 60,
      turn_rate: 180, sight: 560, designator_range: 450, cost: { metal: 500, time: 500 } }
  ballista:
    { title: Ballista, categories: [walker, chassis, artillery], health: 2600, radius: 13, height: 30, speed: 52,
      turn_rate: 140, sight: 600, cost: { metal: 600, time: 600 } }
  bastion:
    { title: Bastion, categories: [walker, chassis, armour], health: 6000, radius: 15, height: 42, speed: 46,
      turn_rate: 120, sight: 560, designator_range: 450, cost: { metal: 900, time: 900 } }

  # Things to escort or to stop
  supply_truck:
    { title: Supply truck, categories: [vehicle, cargo], health: 500, radius: 10, height: 14, speed: 50,
      turn_rate: 140, sight: 300, cost: { metal: 80, time: 80 } }
  staff_car:
    { title: Staff car, categories: [vehicle], health: 400, radius: 8, height: 10, speed: 70, turn_rate: 200,
      sight: 350, cost: { metal: 60, time: 60 } }
  freight_wagon:
    { title: Freight wagon, categories: [train, cargo], moves: train, health: 1000, radius: 14, height: 16,
      sight: 200, cost: { metal: 120, time: 120 } }
  freighter:
    { title: Freighter, categories: [ship, cargo], moves: ship, health: 2400, radius: 26, height: 20, speed: 22,
      acceleration: 12, turn_rate: 36, sight: 400, cost: { metal: 300, time: 300 } }
  hauler:
    { title: Hauler, categories: [vehicle, cargo], health: 1100, radius: 12, height: 16, speed: 26, turn_rate: 100,
      sight: 300, cost: { metal: 120, time: 120 } }
  prison_van:
    { title: Van, categories: [vehicle], health: 1300, radius: 9, height: 12, speed: 34, turn_rate: 160, sight: 300,
      cost: { metal: 60, time: 60 } }
  goods_engine:
    { title: Goods engine, categories: [train], moves: train, health: 2400, radius: 14, height: 18, speed: 30,
      acceleration: 8, sight: 450, cost: { metal: 300, time: 300 } }
  tanker_wagon:
    { title: Tanker, categories: [train, cargo], moves: train, health: 1200, radius: 14, height: 16, sight: 200,
      cost: { metal: 120, time: 120 } }

  # Light support
  tender:
    { title: Tender, categories: [vehicle, builder], health: 900, radius: 10, height: 14, speed: 58, turn_rate: 160,
      sight: 350, build_power: 8, build_range: 100, production: { metal: 3, energy: 10 },
      cost: { metal: 110, time: 140 } }
  gun_carrier:
    { title: Gun carrier, categories: [vehicle], health: 700, radius: 11, height: 14, speed: 75, turn_rate: 140,
      sight: 420, cost: { metal: 90, time: 110 }, weapons: { gun: machine_gun } }

  # Buildings
  headquarters:
    { title: Headquarters, categories: [building], moves: structure, footprint: 5, health: 4000, height: 40,
      sight: 400, cost: { metal: 600, time: 600 } }
  fuel_depot:
    { title: Fuel depot, categories: [building], moves: structure, footprint: 4, health: 1600, height: 24,
      sight: 200, cost: { metal: 300, time: 300 } }
  warehouse:
    { title: Warehouse, categories: [building], moves: structure, footprint: 4, health: 2000, height: 22,
      sight: 160, cost: { metal: 200, time: 200 } }
  radio_mast:
    { title: Radio mast, categories: [building], moves: structure, footprint: 2, health: 700, height: 80,
      sight: 450, cost: { metal: 120, time: 120 } }
  house:
    { title: House, categories: [building], moves: structure, footprint: 2, health: 600, height: 16, sight: 100,
      cost: { metal: 20, time: 40 } }
  pump_house:
    { title: Pump house, categories: [building], moves: structure, footprint: 4, health: 4000, height: 30, sight: 400,
      cost: { metal: 300, time: 300 } }
  citadel:
    { title: Citadel, categories: [building], moves: structure, footprint: 6, health: 14000, height: 60, sight: 500,
      cost: { metal: 900, time: 900 } }
  sluice:
    { title: Sluice gates, categories: [building], moves: structure, footprint: 6, health: 12000, height: 40,
      sight: 450, cost: { metal: 900, time: 900 } }
  shore_battery:
    { title: Shore battery, categories: [defence], moves: structure, footprint: 3, health: 2000, height: 24,
      sight: 600, cost: { metal: 400, time: 400 }, weapons: { gun: naval_gun } }
  bunker:
    { title: Bunker, categories: [defence], moves: structure, footprint: 2, health: 1800, height: 14, sight: 420,
      cost: { metal: 150, time: 200 }, weapons: { gun: cannon } }

missions:
  chassis:
    courser:
      description: Light and fast. It sees far, and marks targets for bombers and artillery.
      price: 600
      mounts:
        - { slot: gun, size: 1, stock: machine_gun }
        - { slot: secondary, size: 2, stock: missile_rack }
    lancer:
      description: The line machine, with a mount for every job.
      price: 1000
      mounts:
        - { slot: gun, size: 2, stock: cannon }
        - { slot: secondary, size: 2, stock: missile_rack }
        - { slot: anti_air, size: 1, stock: flak }
    ballista:
      description: Thin armour round a mount that takes the largest guns.
      price: 1400
      technology: 1
      build_time: 2
      mounts:
        - { slot: gun, size: 1, stock: machine_gun }
        - { slot: secondary, size: 3, stock: howitzer }
        - { slot: anti_air, size: 2, stock: flak }
    bastion:
      description: Slow, and very hard to stop.
      price: 2400
      technology: 3
      build_time: 3
      mounts:
        - { slot: gun, size: 3, stock: heavy_cannon }
        - { slot: secondary, size: 2, stock: missile_rack }
        - { slot: anti_air, size: 2, stock: surface_to_air }
        - { slot: anti_air, size: 1 }

  weapons:
    machine_gun: { title: Machine gun, slot: gun, size: 1, price: 60 }
    autocannon: { title: Autocannon, slot: gun, size: 1, price: 140, technology: 1 }
    cannon: { title: Cannon, slot: gun, size: 2, price: 150 }
    tower_gun: { title: Long cannon, slot: gun, size: 2, price: 400, technology: 2 }
    heavy_cannon: { title: Heavy cannon, slot: gun, size: 3, price: 500, technology: 2 }
    bazooka: { title: Rocket tube, slot: secondary, size: 1, price: 90 }
    mortar: { title: Mortar, slot: secondary, size: 1, price: 100 }
    missile_rack: { title: Missile rack, slot: secondary, size: 2, price: 250 }
    howitzer: { title: Howitzer, slot: secondary, size: 3, price: 450, technology: 1 }
    cruise_missile: { title: Cruise missile, slot: secondary, size: 3, price: 1100, technology: 3 }
    flak: { title: Flak gun, slot: anti_air, size: 1, price: 120 }
    surface_to_air: { title: Air defence missile, slot: anti_air, size: 2, price: 320, technology: 1 }

  roster: [lancer, lancer, courser, lancer]
  crews: [Anvil, Brand, Cinder, Dagger, Ember, Flint, Granite, Halyard]

  scenery:
    gun:
      ally: gun_tower
      enemy: { temperate: gun_tower, ice: bunker, desert: gun_tower, urban: bunker }
    flak: { ally: flak_tower, enemy: flak_tower }
    missile_site:
      ally: missile_site
      enemy: { temperate: missile_site, ice: missile_site, desert: missile_carrier, urban: missile_site }
    tank:
      ally: tank
      enemy: { temperate: tank, ice: strider, desert: tank, urban: tank }
    carrier:
      ally: gun_carrier
      enemy: { temperate: gun_carrier, ice: gun_carrier, desert: scout_car, urban: gun_carrier }

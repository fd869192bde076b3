# Frontline's standard rules. docs/rulesets.md explains each key.
# Distances are in world units (u), times in seconds, angles in degrees and rates a second.
format: 1
description: Land, sea and air, from one commander

victory: last_commander
time_limit: 3600
unit_limit: 1000
starting_resources: { metal: 1000, energy: 1000 }
base_storage: { metal: 1000, energy: 1000 }

gravity: 130
max_slope: 10
ship_depth: 10
road_speed_percent: 130
leash: 300
wreck_percent: 50
wreck_life: 300
self_destruct_time: 5

players_forces: 4
forces:
  - { burst_percent: 50, interval_percent: 160, attention_percent: 60, acquisition_delay: 4 }
  - { burst_percent: 60, interval_percent: 145, attention_percent: 70, acquisition_delay: 3.5 }
  - { burst_percent: 75, interval_percent: 130, attention_percent: 80, acquisition_delay: 3 }
  - { burst_percent: 90, interval_percent: 115, attention_percent: 90, acquisition_delay: 2.5 }
  - { burst_percent: 100, interval_percent: 100, attention_percent: 100, acquisition_delay: 2 }
  - { burst_percent: 100, interval_percent: 95, attention_percent: 100, acquisition_delay: 2.5 }
  - { burst_percent: 110, interval_percent: 90, attention_percent: 110, acquisition_delay: 1.5 }
  - { burst_percent: 125, interval_percent: 85, attention_percent: 120, acquisition_delay: 1 }
  - { burst_percent: 150, interval_percent: 80, attention_percent: 135, acquisition_delay: 0.5 }
  - { burst_percent: 200, interval_percent: 75, attention_percent: 150, acquisition_delay: 0 }

missiles:
  # What a missile has unless its weapon says otherwise.
  defaults: { range: 800, round_speed: 150, thrust: 120, burn_time: 2, flight_time: 5 }
  seeker_gain: 4.0
  dead_band: 0.0001
  loft_beyond: 200
  loft_gone_at: 50
  loft_percent: 10
  max_loft: 300
  fuse_radius: 20
  decoy_warning: 6
  decoy_life: 3
  decoy_percent: 30
  hit_at_once: false

flight:
  max_bank: 60
  descent: 5
  final_descent: 2.5
  final_descent_height: 30
  rearm_time: 8

# docs/doctrine.md explains these two sections. A mile is 128 u.
doctrine:
  attention:
    { air_interdiction: 512, strike: 512, escort: 512, sweep: 1280, combat_air_patrol: 1280, counter_air: 896,
      strategic_bombing: 512, tactical_bombing: 512, laser_bombing: 512, convoy: 512, tank_formation: 512,
      air_defence: 896, artillery: 0, boats: 512, fortification: 0, fixed: 512 }
  traverse: 90
  acquisition_spread: 5
  players_delay_level: 9
  lowest_air_target: 30
  air_attack: { from: 60, to: 70 }
  ground_attack: 30
  break_off_damage: 10
  very_close: 60
  evasion_time: 1
  evasion: { times: 1, in: 5 }
  evasion_if_retaliating: { times: 1, in: 15 }
  retaliation_wait: 2
  retaliation: { from: 2, to: 12 }
  tracks: 40
  track_life: 10
  claim_sectors: 2
  warnings:
    { radar_lock_interval: 30, bandit_interval: 10, ship_interval: 300, ship: { times: 1, in: 5 },
      ground_fire: { times: 2, in: 50 } }
  battle:
    { reach: 1024, scatter: 24, opponent: { from: 10, to: 20 }, weapon_wait: 10, retreat_below: { times: 5, in: 16 } }

infantry:
  alertness: { from: 3, to: 12 }
  initiative: { from: 1, to: 8 }
  mobility: { from: 2, to: 7 }
  skill: { from: 4, to: 8 }
  grenade_range: 5
  grenade: { times: 2, in: 3 }
  fire: { times: 3, in: 4 }
  difficulty: { players: normal, easy: easy, medium: normal, hard: hard }

weapons:
  rifle: { range: 200, damage: 9, round_speed: 700, scatter: 6, fire_interval: 0.15, burst: 3, burst_pause: 1 }
  machine_gun:
    { hits: both, range: 240, damage: 8, round_speed: 800, scatter: 8, fire_interval: 0.1, burst: 5, burst_pause: 1 }
  cannon: { range: 300, damage: 40, splash: 8, scatter: 10, round_speed: 400, fire_interval: 0.8 }
  heavy_cannon: { range: 340, damage: 170, splash: 20, scatter: 10, round_speed: 450, fire_interval: 1.6 }
  command_gun: { range: 300, damage: 100, splash: 16, scatter: 4, round_speed: 600, fire_interval: 0.8 }
  tower_gun: { range: 400, damage: 75, splash: 8, scatter: 6, round_speed: 600, fire_interval: 0.8 }
  naval_gun: { range: 550, damage: 160, splash: 24, scatter: 20, round_speed: 450, fire_interval: 1.6 }
  autocannon:
    { hits: both, range: 320, damage: 16, splash: 4, scatter: 10, round_speed: 900, ammunition: 120,
      fire_interval: 0.1, burst: 6, burst_pause: 0.8 }
  flak:
    { hits: air, range: 520, damage: 24, splash: 30, scatter: 24, round_speed: 1100,
      fire_interval: 0.2, burst: 4, burst_pause: 1 }

  mortar:
    { kind: shell, min_range: 80, range: 420, damage: 70, splash: 28, scatter: 30, round_speed: 220,
      shell_delay: 0.4, fire_interval: 3 }
  howitzer:
    { kind: shell, min_range: 150, range: 750, damage: 220, splash: 48, scatter: 45, round_speed: 320,
      shell_delay: 0.5, fire_interval: 4 }
  siege_gun:
    { kind: shell, min_range: 250, range: 1200, damage: 420, splash: 64, scatter: 70, round_speed: 400,
      shell_delay: 1, fire_interval: 6 }

  bombs:
    { kind: bomb, range: 900, damage: 260, splash: 56, scatter: 70, round_speed: 240, ammunition: 6,
      fire_interval: 0.1, burst: 6, burst_pause: 4 }
  laser_bomb:
    { kind: bomb, guidance: laser, range: 900, damage: 1100, splash: 32, round_speed: 240, ammunition: 2,
      fire_interval: 1 }

  bazooka: { kind: missile, guidance: infrared, range: 300, damage: 110, splash: 8, fire_interval: 3, one_in_the_air: true }
  missile_rack:
    { kind: missile, guidance: radar, min_range: 100, damage: 200, splash: 24, salvo: 4, ammunition: 8, restock: 10,
      fire_interval: 4 }
  anti_tank_missile:
    { kind: missile, guidance: laser, range: 450, damage: 220, splash: 12, ammunition: 8, fire_interval: 2,
      one_in_the_air: true }
  cruise_missile:
    { kind: missile, guidance: radar, min_range: 200, range: 1400, damage: 600, splash: 48, salvo: 2,
      flight_time: 10, fire_interval: 8 }
  heat_seeker:
    { kind: missile, guidance: infrared, hits: air, range: 500, damage: 200, splash: 12, round_speed: 300,
      thrust: 240, ammunition: 4, fire_interval: 2 }
  radar_missile:
    { kind: missile, guidance: radar, hits: air, min_range: 250, range: 900, damage: 260, splash: 16,
      round_speed: 300, thrust: 240, ammunition: 2, fire_interval: 3 }
  surface_to_air:
    { kind: missile, guidance: radar, hits: air, min_range: 60, damage: 240, splash: 20, round_speed: 250,
      thrust: 240, ammunition: 4, restock: 8, fire_interval: 2 }

  # Soldiers' arms. One who has no orders fires at most once a second.
  carbine: { range: 176, damage: 30, round_speed: 700, scatter: 8, fire_interval: 1 }
  submachine_gun: { range: 112, damage: 45, round_speed: 600, scatter: 10, fire_interval: 1 }
  light_machine_gun: { range: 208, damage: 42, round_speed: 800, scatter: 10, fire_interval: 1 }
  light_bazooka:
    { aimed_straight: true, range: 224, damage: 200, splash: 12, round_speed: 300, ammunition: 3, fire_interval: 1 }
  grenade: { kind: shell, range: 112, damage: 160, splash: 32, scatter: 10, round_speed: 140, fire_interval: 1 }

units:
  # Builders
  commander:
    title: Commander
    categories: [builder]
    commander: true
    health: 5000
    radius: 14
    height: 36
    cost: { metal: 2500, energy: 10000, time: 3000 }
    speed: 42
    turn_rate: 180
    sight: 500
    weapons: { gun: command_gun }
    production: { metal: 4, energy: 30 }
    build_power: 20
    build_range: 120
    captures: true
    builds: [extractor, solar_plant, storehouse, barracks, vehicle_factory, airfield, shipyard, gun_tower, flak_tower,
             low_level_radar]
  engineer:
    title: Engineer
    categories: [builder, vehicle]
    health: 600
    radius: 10
    height: 14
    cost: { metal: 110, energy: 500, time: 140 }
    speed: 55
    turn_rate: 180
    sight: 350
    production: { metal: 0, energy: 3 }
    build_power: 10
    build_range: 100
    builds: [extractor, solar_plant, power_station, metal_maker, storehouse, barracks, vehicle_factory, walker_works,
             airfield, shipyard, landing_pad, gun_tower, flak_tower, missile_site, gun_battery, low_level_radar,
             search_radar, long_range_radar]

  # Infantry
  rifleman:
    { title: Rifleman, categories: [infantry], health: 220, radius: 5, height: 10,
      cost: { metal: 30, energy: 100, time: 40 }, speed: 42, turn_rate: 540, sight: 350, weapons: { gun: rifle } }
  rocketeer:
    { title: Rocketeer, categories: [infantry], health: 200, radius: 5, height: 10,
      cost: { metal: 50, energy: 200, time: 60 }, speed: 40, turn_rate: 540, sight: 350,
      weapons: { gun: rifle, secondary: bazooka } }
  mortar_team:
    { title: Mortar team, categories: [infantry, artillery], health: 200, radius: 6, height: 10,
      cost: { metal: 60, energy: 200, time: 70 }, speed: 36, turn_rate: 360, sight: 350, weapons: { gun: mortar } }

  # Vehicles
  scout_car:
    { title: Scout car, categories: [vehicle, scout], health: 380, radius: 8, height: 12,
      cost: { metal: 55, energy: 250, time: 70 }, speed: 110, turn_rate: 200, sight: 650, designator_range: 600,
      recon_range: 650, weapons: { gun: machine_gun } }
  tank:
    { title: Tank, categories: [vehicle, armour], health: 1000, radius: 10, height: 14,
      cost: { metal: 130, energy: 550, time: 150 }, speed: 60, turn_rate: 120, sight: 450, weapons: { gun: cannon } }
  heavy_tank:
    { title: Heavy tank, categories: [vehicle, armour], health: 2800, radius: 13, height: 18,
      cost: { metal: 380, energy: 1700, time: 380 }, speed: 46, turn_rate: 90, sight: 450,
      weapons: { gun: heavy_cannon } }
  mobile_howitzer:
    { title: Mobile howitzer, categories: [vehicle, artillery], health: 520, radius: 11, height: 14,
      cost: { metal: 210, energy: 900, time: 230 }, speed: 44, turn_rate: 100, sight: 400, weapons: { gun: howitzer } }
  flak_track:
    { title: Flak track, categories: [vehicle, air_defence], health: 700, radius: 10, height: 14,
      cost: { metal: 120, energy: 600, time: 140 }, speed: 58, turn_rate: 140, sight: 560,
      weapons: { anti_air: [flak] } }
  missile_carrier:
    { title: Missile carrier, categories: [vehicle, air_defence], health: 550, radius: 10, height: 16,
      cost: { metal: 170, energy: 900, time: 190 }, speed: 52, turn_rate: 120, sight: 560,
      radar: { patches: 5, floor: 300 }, weapons: { anti_air: [surface_to_air] } }
  rocket_truck:
    { title: Rocket truck, categories: [vehicle, artillery], health: 480, radius: 10, height: 16,
      cost: { metal: 170, energy: 800, time: 190 }, speed: 54, turn_rate: 120, sight: 480,
      weapons: { gun: missile_rack } }
  troop_carrier:
    { title: Troop carrier, categories: [vehicle, transport], health: 900, radius: 11, height: 14,
      cost: { metal: 100, energy: 400, time: 120 }, speed: 85, turn_rate: 140, sight: 400, passengers: 6 }

  # Walkers
  strider:
    { title: Strider, categories: [walker], health: 1100, radius: 11, height: 30,
      cost: { metal: 240, energy: 1100, time: 250 }, speed: 52, turn_rate: 160, sight: 520,
      muzzle: { ahead: 4, right: 8, up: 28 }, weapons: { gun: machine_gun, secondary: missile_rack } }
  juggernaut:
    { title: Juggernaut, categories: [walker, armour], health: 4200, radius: 15, height: 42,
      cost: { metal: 720, energy: 3400, time: 650 }, speed: 38, turn_rate: 100, sight: 560,
      muzzle: { ahead: 6, right: 12, up: 38 },
      weapons: { gun: heavy_cannon, secondary: missile_rack, anti_air: [surface_to_air] } }

  # Aircraft
  gunship:
    { title: Gunship, categories: [aircraft], moves: helicopter, health: 700, radius: 12, height: 10,
      cost: { metal: 240, energy: 1700, time: 280 }, speed: 120, turn_rate: 120, cruise_height: 40, climb_rate: 15,
      sight: 520, designator_range: 500, decoy_interval: 5, weapons: { gun: autocannon, secondary: anti_tank_missile } }
  lift_helicopter:
    { title: Lift helicopter, categories: [aircraft, transport], moves: helicopter, health: 1000, radius: 16,
      height: 14, cost: { metal: 180, energy: 1200, time: 240 }, speed: 100, turn_rate: 80, cruise_height: 40,
      climb_rate: 7.5, sight: 450, decoy_interval: 5, passengers: 4 }
  fighter:
    { title: Fighter, categories: [aircraft], moves: plane, health: 420, radius: 12, height: 6,
      cost: { metal: 170, energy: 1600, time: 240 }, speed: 300, acceleration: 90, turn_rate: 100, cruise_height: 560,
      climb_rate: 110, sight: 750, decoy_interval: 4,
      weapons: { gun: autocannon, anti_air: [heat_seeker, radar_missile] } }
  bomber:
    { title: Bomber, categories: [aircraft], moves: plane, health: 850, radius: 16, height: 8,
      cost: { metal: 280, energy: 2400, time: 340 }, speed: 220, acceleration: 60, turn_rate: 60, cruise_height: 540,
      climb_rate: 90, sight: 750, decoy_interval: 4, weapons: { secondary: bombs } }
  strike_jet:
    { title: Strike jet, categories: [aircraft], moves: plane, health: 560, radius: 13, height: 6,
      cost: { metal: 260, energy: 2400, time: 320 }, speed: 260, acceleration: 80, turn_rate: 80, cruise_height: 540,
      climb_rate: 100, sight: 750, decoy_interval: 4, one_pass: true, weapons: { secondary: laser_bomb } }

  # Ships
  patrol_boat:
    { title: Patrol boat, categories: [ship], moves: ship, health: 900, radius: 14, height: 14,
      cost: { metal: 130, energy: 550, time: 150 }, speed: 90, acceleration: 40, turn_rate: 80, sight: 560,
      weapons: { gun: cannon, anti_air: [flak] } }
  destroyer:
    { title: Destroyer, categories: [ship], moves: ship, health: 3200, radius: 24, height: 24,
      cost: { metal: 520, energy: 2200, time: 480 }, speed: 62, acceleration: 20, turn_rate: 45, sight: 650,
      radar: { patches: 5, floor: 50 }, weapons: { gun: naval_gun, anti_air: [surface_to_air] } }
  missile_cruiser:
    { title: Missile cruiser, categories: [ship], moves: ship, health: 4200, radius: 28, height: 28,
      cost: { metal: 950, energy: 4800, time: 850 }, speed: 52, acceleration: 15, turn_rate: 36, sight: 700,
      weapons: { gun: naval_gun, secondary: cruise_missile } }
  carrier:
    { title: Carrier, categories: [ship], moves: ship, health: 7000, radius: 40, height: 24,
      cost: { metal: 1100, energy: 5000, time: 950 }, speed: 46, acceleration: 10, turn_rate: 24, sight: 650,
      radar: { patches: 10, floor: 500 }, berths: 8, weapons: { anti_air: [flak] } }
  landing_ship:
    { title: Landing ship, categories: [ship, transport], moves: ship, health: 2200, radius: 22, height: 16,
      cost: { metal: 220, energy: 900, time: 240 }, speed: 66, acceleration: 20, turn_rate: 50, sight: 450,
      passengers: 12 }

  # Trains, which maps provide
  locomotive:
    { title: Locomotive, categories: [train], moves: train, health: 2400, radius: 14, height: 18,
      cost: { metal: 400, energy: 1500, time: 400 }, speed: 110, acceleration: 25, sight: 450 }
  gun_wagon:
    { title: Gun wagon, categories: [train], moves: train, health: 1500, radius: 14, height: 16,
      cost: { metal: 250, energy: 1000, time: 250 }, sight: 450, weapons: { gun: cannon } }
  flak_wagon:
    { title: Flak wagon, categories: [train, air_defence], moves: train, health: 1200, radius: 14, height: 16,
      cost: { metal: 200, energy: 900, time: 200 }, sight: 560, weapons: { anti_air: [flak] } }

  # Economy
  extractor:
    { title: Extractor, categories: [economy], moves: structure, footprint: 2, on_metal_spot: true, health: 500,
      height: 18, cost: { metal: 55, energy: 350, time: 110 }, sight: 220, production: { metal: 5, energy: 0 } }
  solar_plant:
    { title: Solar plant, categories: [economy], moves: structure, footprint: 3, health: 500, height: 12,
      cost: { metal: 110, energy: 0, time: 160 }, sight: 200, production: { metal: 0, energy: 35 } }
  power_station:
    { title: Power station, categories: [economy], moves: structure, footprint: 4, health: 2200, height: 44,
      cost: { metal: 600, energy: 2000, time: 700 }, sight: 200, production: { metal: 0, energy: 280 } }
  metal_maker:
    { title: Metal maker, categories: [economy], moves: structure, footprint: 2, health: 300, height: 20,
      cost: { metal: 60, energy: 700, time: 160 }, sight: 160, production: { metal: 1, energy: 0 }, energy_use: 55 }
  storehouse:
    { title: Storehouse, categories: [economy], moves: structure, footprint: 3, health: 1400, height: 22,
      cost: { metal: 160, energy: 500, time: 200 }, sight: 160, storage: { metal: 1500, energy: 4000 } }

  # Factories
  barracks:
    { title: Barracks, categories: [factory], moves: structure, footprint: 4, health: 1800, height: 24,
      cost: { metal: 220, energy: 500, time: 300 }, sight: 260, build_power: 8,
      builds: [rifleman, rocketeer, mortar_team, trooper, grenadier, machine_gunner, tank_hunter, commando] }
  vehicle_factory:
    { title: Vehicle factory, categories: [factory], moves: structure, footprint: 5, health: 3000, height: 34,
      cost: { metal: 480, energy: 900, time: 520 }, sight: 260, build_power: 14,
      builds: [engineer, scout_car, tank, heavy_tank, mobile_howitzer, rocket_truck, flak_track, missile_carrier,
               troop_carrier] }
  walker_works:
    { title: Walker works, categories: [factory], moves: structure, footprint: 5, health: 3400, height: 48,
      cost: { metal: 620, energy: 1600, time: 620 }, sight: 260, build_power: 16, builds: [strider, juggernaut] }
  airfield:
    { title: Airfield, categories: [factory], moves: structure, footprint: 6, health: 2400, height: 12,
      cost: { metal: 560, energy: 1700, time: 600 }, sight: 320, build_power: 12, berths: 4,
      builds: [gunship, lift_helicopter, fighter, bomber, strike_jet] }
  shipyard:
    { title: Shipyard, categories: [factory], moves: structure, footprint: 6, floats: true, health: 3400, height: 26,
      cost: { metal: 500, energy: 1000, time: 520 }, sight: 320, build_power: 18,
      builds: [patrol_boat, destroyer, missile_cruiser, carrier, landing_ship] }
  landing_pad:
    { title: Landing pad, categories: [support], moves: structure, footprint: 4, health: 1200, height: 4,
      cost: { metal: 120, energy: 500, time: 160 }, sight: 200, berths: 4 }

  # Defences
  gun_tower:
    { title: Gun tower, categories: [defence], moves: structure, footprint: 2, health: 1500, height: 36,
      cost: { metal: 180, energy: 700, time: 220 }, sight: 480, weapons: { gun: tower_gun } }
  flak_tower:
    { title: Flak tower, categories: [defence, air_defence], moves: structure, footprint: 2, health: 1100, height: 26,
      cost: { metal: 130, energy: 650, time: 170 }, sight: 580, weapons: { anti_air: [flak] } }
  missile_site:
    { title: Missile site, categories: [defence, air_defence], moves: structure, footprint: 3, health: 1200,
      height: 20, cost: { metal: 240, energy: 1400, time: 280 }, sight: 620, weapons: { anti_air: [surface_to_air] } }
  gun_battery:
    { title: Gun battery, categories: [defence, artillery], moves: structure, footprint: 3, health: 2200, height: 24,
      cost: { metal: 850, energy: 4000, time: 850 }, sight: 420, weapons: { gun: siege_gun } }

  # Radars
  low_level_radar:
    { title: Low-level radar, categories: [radar], moves: structure, footprint: 2, health: 300, height: 40,
      cost: { metal: 70, energy: 450, time: 110 }, sight: 600, radar: { patches: 5, floor: 50 } }
  search_radar:
    { title: Search radar, categories: [radar], moves: structure, footprint: 2, health: 400, height: 30,
      cost: { metal: 45, energy: 300, time: 80 }, sight: 400, radar: { patches: 5, floor: 300 } }
  long_range_radar:
    { title: Long-range radar, categories: [radar], moves: structure, footprint: 3, health: 600, height: 44,
      cost: { metal: 150, energy: 1100, time: 220 }, sight: 400, radar: { patches: 10, floor: 500 } }

  # Soldiers, who think for themselves while they have no orders
  trooper:
    { title: Trooper, categories: [infantry, soldier], soldier: true, health: 220, radius: 5, height: 10,
      cost: { metal: 25, energy: 80, time: 35 }, speed: 42, turn_rate: 540, sight: 350,
      weapons: { gun: carbine } }
  grenadier:
    { title: Grenadier, categories: [infantry, soldier], soldier: true, health: 220, radius: 5, height: 10,
      cost: { metal: 30, energy: 110, time: 40 }, speed: 42, turn_rate: 540, sight: 350,
      weapons: { gun: carbine }, grenade: grenade }
  machine_gunner:
    { title: Machine gunner, categories: [infantry, soldier], soldier: true, health: 220, radius: 5, height: 10,
      cost: { metal: 35, energy: 120, time: 45 }, speed: 42, turn_rate: 540, sight: 350,
      weapons: { gun: light_machine_gun } }
  tank_hunter:
    { title: Tank hunter, categories: [infantry, soldier], soldier: true, health: 220, radius: 5, height: 10,
      cost: { metal: 45, energy: 180, time: 55 }, speed: 42, turn_rate: 540, sight: 350,
      weapons: { gun: submachine_gun, secondary: light_bazooka } }
  commando:
    { title: Commando, categories: [infantry, soldier], soldier: true, health: 220, radius: 5, height: 10,
      cost: { metal: 60, energy: 240, time: 70 }, speed: 42, turn_rate: 540, sight: 350,
      weapons: { gun: light_machine_gun, secondary: light_bazooka }, grenade: grenade }

computer:
  income_percent: { easy: 50, medium: 70, hard: 100 }
  forces: { easy: 3, medium: 4, hard: 4 }
  wave_size: 24
  large_wing: 5
  hold_time: 0
  withhold_builders: 8
  run_squad_five: false
  baseless_wing_to_edge: true
  profile: |
    plan any
    # A weight multiplies the chance of a pick; a limit caps how many the seat has at once.
    weight transport 0
    weight carrier 0
    weight strike_jet 0.3
    weight tank 3
    weight heavy_tank 2
    weight strider 2
    weight rocket_truck 2
    weight shipyard 3
    weight soldier 0.2
    weight scout_car 0.5
    weight air_defence 0.5
    weight defence 0.4
    weight gun_battery 0
    weight radar 0.3
    weight storehouse 0.2
    weight landing_pad 0.3
    weight walker_works 2
    limit engineer 6
    limit scout_car 3
    limit infantry 10
    limit soldier 2
    limit air_defence 4
    limit aircraft 3
    limit ship 6
    limit radar 1
    limit storehouse 1
    limit landing_pad 1
    limit metal_maker 6
    limit solar_plant 14
    limit gun_tower 2
    limit factory 1
    limit vehicle_factory 3
    limit walker_works 2

    plan easy
    limit engineer 3
    weight juggernaut 0.2

    plan hard
    limit engineer 7

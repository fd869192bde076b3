# A small mod: rocket artillery, a tower that fires missiles, and cheaper striders to carry more of them.
# It holds only what differs from the ruleset that it extends. docs/rulesets.md explains how they merge.
format: 1
description: Adds rocket artillery and a missile tower
extends: standard

weapons:
  rocket_barrage:
    { kind: missile, guidance: radar, min_range: 200, range: 900, damage: 360, splash: 56, salvo: 12,
      flight_time: 7, ammunition: 2, restock: 14, fire_interval: 1 }

units:
  barrage_truck:
    { title: Barrage truck, categories: [vehicle, artillery], health: 420, radius: 11, height: 16,
      cost: { metal: 260, energy: 1300, time: 280 }, speed: 56, turn_rate: 110, sight: 400,
      weapons: { secondary: rocket_barrage } }
  rocket_tower:
    { title: Rocket tower, categories: [defence], moves: structure, footprint: 2, health: 1100, height: 32,
      cost: { metal: 260, energy: 1200, time: 300 }, sight: 520, weapons: { secondary: missile_rack } }

  strider: { cost: { metal: 200 } }
  vehicle_factory: { also_builds: [barrage_truck] }
  engineer: { also_builds: [rocket_tower] }

computer:
  profile: |
    plan any
    weight barrage_truck 1.5
    limit barrage_truck 8
    limit rocket_tower 2

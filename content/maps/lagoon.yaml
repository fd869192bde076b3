# Two to four seats round one sea. An inlet brings deep water to each base, a railway follows the coast,
# and four bridges lead to an island rich in metal. docs/maps.md explains each key.
format: 1
description: Land round one sea, with an island and railways

sectors: { east: 10, south: 10 }
symmetry: 4

landforms:
  # Hills along the coast, and crags behind the railway.
  - { raise: 50, at: [2120, 960], to: [2260, 900], radius: 10, slope: 200 }
  - { raise: 44, at: [3060, 980], radius: 30, slope: 180 }
  - { level: 130, at: [2150, 0], to: [2560, 90], radius: 60, slope: 70 }
  - { level: 130, at: [2700, 30], to: [3000, 0], radius: 50, slope: 64 }
  # The sea, its inlets and its island.
  - { level: -50, at: [2560, 2560], radius: 960, slope: 260 }
  - { level: -45, at: [1380, 1380], to: [1900, 1900], radius: 130, slope: 150 }
  - { level: -50, at: [1880, 1760], radius: 230, slope: 220 }
  - { level: -45, at: [1560, 2000], radius: 90, slope: 180 }
  - { level: 16, at: [2560, 2560], radius: 300, slope: 220 }

roads:
  - [[1300, 820], [1800, 1130], [2560, 1230], [3350, 1240], [3820, 1000]]
  - [[2560, 1230], [2560, 2560]]

rails:
  - [[1250, 330], [1900, 400], [2300, 520], [2800, 520], [3300, 400]]

metal:
  # At the base.
  - [608, 864]
  - [864, 608]
  - [672, 1184]
  - [1184, 672]
  # Further out.
  - [256, 256]
  - [1856, 704]
  - [704, 1856]
  - [2560, 768]
  # On the island.
  - [2416, 2416]

starts:
  - { x: 928, z: 928, facing: 45 }

army:
  - { unit: commander }

trains:
  - { start: 0, rail: 0, cars: [locomotive, gun_wagon, flak_wagon] }

# Two bases in opposite corners. Lakes leave three ways between them, and a bridge crosses each.
# docs/maps.md explains each key.
format: 1
description: Three routes between lakes and crags

sectors: { east: 8, south: 8 }
symmetry: 2

landforms:
  # Hills that hide the approaches.
  - { raise: 60, at: [1950, 1400], radius: 20, slope: 210 }
  - { raise: 45, at: [1330, 1880], radius: 30, slope: 190 }
  # Crags between the middle and the flanks.
  - { raise: 90, at: [2080, 760], to: [2330, 930], radius: 40, slope: 64 }
  - { raise: 80, at: [720, 2040], to: [880, 2300], radius: 36, slope: 60 }
  - { raise: 110, at: [2050, 0], to: [2500, 60], radius: 70, slope: 80 }
  # The lakes.
  - { level: -30, at: [2420, 1680], to: [2950, 1200], radius: 70, slope: 130 }
  - { level: -30, at: [3560, 520], to: [4096, 0], radius: 90, slope: 150 }
  - { level: -30, at: [3900, 200], radius: 260, slope: 180 }

roads:
  - [[1150, 1150], [2048, 2048]]
  - [[1150, 1150], [1800, 1060], [2330, 1150], [2560, 1290], [2860, 1620], [2946, 2946]]

metal:
  # At the base.
  - [480, 704]
  - [704, 480]
  - [560, 1008]
  - [1008, 560]
  # Further out.
  - [1680, 400]
  - [400, 1680]
  - [1664, 1456]
  - [2752, 560]
  - [560, 2752]
  - [1152, 2272]

starts:
  - { x: 768, z: 768, facing: 45 }

army:
  - { unit: commander }

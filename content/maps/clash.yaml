# Two armies that meet at once across a river, with a base behind each. The demo is played here.
# docs/maps.md explains each key.
format: 1
description: Two armies meet at once across a river

sectors: { east: 7, south: 5 }
symmetry: 2

landforms:
  - { raise: 55, at: [1230, 560], radius: 40, slope: 220 }
  - { raise: 45, at: [1150, 2050], radius: 30, slope: 200 }
  - { raise: 100, at: [300, 120], to: [800, 40], radius: 60, slope: 70 }
  - { raise: 80, at: [1380, 2440], to: [1500, 2560], radius: 50, slope: 60 }
  # The river, which leaves a wide ford in the middle.
  - { level: -28, at: [1950, 0], to: [1830, 640], radius: 50, slope: 120 }

roads:
  - [[820, 1280], [1792, 1280]]
  - [[820, 1280], [1450, 820], [1640, 400], [2150, 380], [2500, 800], [2764, 1280]]

metal:
  - [240, 1120]
  - [240, 1440]
  - [496, 912]
  - [496, 1648]
  - [640, 464]
  - [640, 2160]
  - [1440, 1808]

starts:
  - { x: 480, z: 1280, facing: 0 }

army:
  - { unit: commander }
  - { unit: tank, count: 24, columns: 12, spacing: 44, ahead: 1190 }
  - { unit: heavy_tank, count: 8, columns: 8, spacing: 60, ahead: 1080 }
  - { unit: strider, count: 6, columns: 6, spacing: 76, ahead: 1010 }
  - { unit: flak_track, count: 4, columns: 4, spacing: 96, ahead: 950 }
  - { unit: missile_carrier, count: 3, columns: 3, spacing: 110, ahead: 890 }
  - { unit: mobile_howitzer, count: 4, columns: 4, spacing: 80, ahead: 820 }
  - { unit: rocketeer, count: 16, columns: 8, spacing: 24, ahead: 1090, right: 380 }
  - { unit: rifleman, count: 24, columns: 8, spacing: 24, ahead: 1110, right: -380 }
  - { unit: tank, count: 24, columns: 6, spacing: 44, ahead: 420 }
  - { unit: juggernaut, count: 2, columns: 2, spacing: 120, ahead: 220 }
  - { unit: gunship, count: 4, columns: 4, spacing: 70, ahead: 690, right: 200 }
  - { unit: strike_jet, count: 2, columns: 2, spacing: 70, ahead: 690, right: -240 }

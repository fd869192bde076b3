# Made by: muster map generate --seats 32 --seed 1 --sectors 32 --water sea
format: 1
description: An island with the starts round its shore

sectors: { east: 32, south: 32 }
symmetry: 32
base_height: -50

landforms:
  - { level: 20, at: [8192, 8192], radius: 7744, slope: 240 }
  - { level: -24, at: [7497, 3672], to: [7345, 3542], radius: 130, slope: 110 }
  - { level: -24, at: [7345, 3542], to: [7268, 3424], radius: 49, slope: 110 }
  - { level: -37, at: [13513, 7610], to: [13609, 7376], radius: 120, slope: 110 }
  - { level: -37, at: [13609, 7376], to: [13806, 7298], radius: 75, slope: 110 }
  - { level: -37, at: [13806, 7298], to: [13954, 7239], radius: 96, slope: 110 }
  - { level: 128, at: [4172, 8725], to: [4381, 8751], radius: 25, slope: 60 }
  - { level: 128, at: [4381, 8751], to: [4528, 8754], radius: 28, slope: 60 }
  - { level: 96, at: [5574, 8736], to: [5660, 8621], radius: 26, slope: 60 }
  - { level: 96, at: [5660, 8621], to: [5813, 8536], radius: 26, slope: 60 }
  - { level: 123, at: [4056, 12748], to: [4029, 12969], radius: 47, slope: 60 }
  - { level: 123, at: [4029, 12969], to: [4146, 13112], radius: 17, slope: 60 }
  - { raise: 34, at: [5099, 7739], to: [4902, 7787], radius: 11, slope: 136 }
  - { raise: 32, at: [5345, 7367], to: [5227, 7488], radius: 18, slope: 128 }
  - { raise: 43, at: [12109, 9487], to: [12289, 9566], radius: 16, slope: 172 }
  - { raise: 30, at: [7512, 13928], to: [7512, 13910], radius: 16, slope: 120 }
  - { raise: 36, at: [11339, 4445], to: [11295, 4616], radius: 20, slope: 144 }
  - { raise: 31, at: [14348, 8504], to: [14350, 8512], radius: 42, slope: 124 }
  - { raise: 57, at: [9943, 14610], to: [9955, 14614], radius: 14, slope: 228 }

roads:
  - [[1524, 8192], [1657, 7548], [1652, 6891]]

metal:
  - [1088, 8512]
  - [752, 8304]
  - [768, 8048]
  - [1072, 7904]
  - [4768, 2928]
  - [15392, 6096]
  - [10480, 9424]
  - [7488, 4048]
  - [9280, 6832]
  - [11232, 12432]

starts:
  - { x: 1024, z: 8192, facing: 0 }

army:
  - { unit: commander }

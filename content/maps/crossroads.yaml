# Made by: muster map generate --seats 8 --seed 1 --sectors 16 --water lakes
format: 1
description: A crater with lakes, ridges and roads to its middle

sectors: { east: 16, south: 16 }
symmetry: 8
base_height: 140

landforms:
  - { level: 20, at: [4096, 4096], radius: 3984, slope: 96 }
  - { level: -28, at: [6312, 2945], to: [6252, 3121], radius: 76, slope: 110 }
  - { level: -28, at: [6252, 3121], to: [6280, 3274], radius: 112, slope: 110 }
  - { level: -28, at: [6280, 3274], to: [6128, 3495], radius: 89, slope: 110 }
  - { level: -28, at: [6128, 3495], to: [5956, 3618], radius: 86, slope: 110 }
  - { level: -38, at: [4898, 7598], to: [5046, 7782], radius: 65, slope: 110 }
  - { level: -38, at: [5046, 7782], to: [5110, 7898], radius: 95, slope: 110 }
  - { level: 118, at: [5465, 3628], to: [5377, 3525], radius: 26, slope: 60 }
  - { level: 118, at: [5377, 3525], to: [5345, 3354], radius: 19, slope: 60 }
  - { level: 99, at: [3054, 1025], to: [2884, 908], radius: 34, slope: 60 }
  - { level: 99, at: [2884, 908], to: [2682, 920], radius: 34, slope: 60 }
  - { level: 99, at: [2682, 920], to: [2438, 1017], radius: 50, slope: 60 }
  - { raise: 47, at: [6461, 4146], to: [6410, 4161], radius: 12, slope: 188 }
  - { raise: 39, at: [6366, 5565], to: [6473, 5675], radius: 46, slope: 156 }
  - { raise: 32, at: [3139, 3346], to: [3202, 3257], radius: 22, slope: 128 }
  - { raise: 57, at: [7105, 4685], to: [7121, 4672], radius: 17, slope: 228 }
  - { raise: 46, at: [4410, 4639], to: [4478, 4528], radius: 32, slope: 184 }
  - { raise: 51, at: [2856, 5460], to: [2826, 5406], radius: 20, slope: 204 }
  - { raise: 36, at: [5967, 7001], to: [6024, 7108], radius: 9, slope: 144 }

roads:
  - [[1188, 4096], [2642, 4017], [4096, 4096]]
  - [[1188, 4096], [1578, 3053], [2039, 2039]]

metal:
  - [704, 4400]
  - [432, 4256]
  - [416, 3968]
  - [720, 3824]
  - [2912, 7088]
  - [5712, 2976]
  - [6464, 4432]
  - [5168, 3504]
  - [3936, 3248]
  - [7520, 2544]

starts:
  - { x: 688, z: 4096, facing: 0 }

army:
  - { unit: commander }

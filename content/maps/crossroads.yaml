# Up to eight armies round a plain. Starts 0 and 1 face each other, as do 2 and 3, and so on.
format: 1

sectors: { east: 12, south: 12 }

starts:
  - { x: 572, z: 3072, facing: 0 }
  - { x: 5572, z: 3072, facing: 180 }
  - { x: 3072, z: 572, facing: 90 }
  - { x: 3072, z: 5572, facing: 270 }
  - { x: 1304, z: 1304, facing: 45 }
  - { x: 4840, z: 4840, facing: 225 }
  - { x: 4840, z: 1304, facing: 135 }
  - { x: 1304, z: 4840, facing: 315 }

army:
  - { unit: tank, count: 24, columns: 8 }

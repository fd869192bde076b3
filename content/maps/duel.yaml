# Two armies in opposite corners of an open plain. docs/frontline.md explains each key.
format: 1

sectors: { east: 16, south: 16 }

starts:
  - { x: 1024, z: 1024, facing: 45 }
  - { x: 7168, z: 7168, facing: 225 }

army:
  - { unit: tank, count: 16, columns: 8 }
  - { unit: tank, count: 16, columns: 8, right: -600 }
  - { unit: tank, count: 16, columns: 8, right: 600 }

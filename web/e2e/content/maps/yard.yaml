# A flat field for two, small enough to cross in seconds.
format: 1

sectors: { east: 2, south: 2 }
symmetry: 2

metal:
  - [128, 416]

starts:
  - { x: 192, z: 512 }

army:
  - { unit: commander }

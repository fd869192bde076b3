# A flat field for two, small enough to cross in seconds.
format: 1

sectors: { east: 3, south: 2 }
symmetry: 2

metal:
  - [192, 416]

starts:
  - { x: 192, z: 512 }

army:
  - { unit: commander }

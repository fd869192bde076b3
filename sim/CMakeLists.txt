muster_library(muster_sim
  SOURCES
    checksum.cpp combat.cpp damage.cpp diff.cpp invariants.cpp math/angle.cpp movement.cpp neighbour_grid.cpp
    obey.cpp rounds.cpp roster.cpp snapshot.cpp victory.cpp world.cpp
  PUBLIC tl::expected
  PRIVATE PkgConfig::xxhash)

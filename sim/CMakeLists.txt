muster_library(muster_sim
  SOURCES
    *.cpp combat/*.cpp doctrine/*.cpp economy/*.cpp ground/*.cpp math/*.cpp mission/*.cpp movement/*.cpp
    orders/*.cpp sight/*.cpp state/*.cpp war_map/*.cpp
  PUBLIC tl::expected
  PRIVATE PkgConfig::xxhash)

muster_library(muster_bench
  SOURCES battle_scene.cpp march_scene.cpp
  PUBLIC muster_protocol muster_sim muster_frontline)

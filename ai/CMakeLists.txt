muster_library(muster_ai
  SOURCES builtin_player.cpp view.cpp
  PUBLIC muster_sim)

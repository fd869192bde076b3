muster_library(muster_ai
  SOURCES army.cpp builtin_player.cpp construction.cpp preferences.cpp sites.cpp view.cpp
  PUBLIC muster_sim)

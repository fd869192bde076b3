muster_library(muster_lobby
  SOURCES room.cpp
  PUBLIC muster_protocol)

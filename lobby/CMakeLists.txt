muster_library(muster_lobby
  SOURCES chat.cpp room.cpp
  PUBLIC muster_protocol)

muster_library(muster_lobby
  SOURCES *.cpp
  PUBLIC muster_protocol)

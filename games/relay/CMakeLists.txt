muster_library(muster_relay
  SOURCES *.cpp
  PUBLIC muster_protocol)

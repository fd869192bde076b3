muster_library(muster_brain_api
  SOURCES *.cpp lua/*.cpp
  PUBLIC muster_brain_package muster_sim
  PRIVATE muster_brain_sandbox)

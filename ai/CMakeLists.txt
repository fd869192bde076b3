muster_library(muster_ai
  SOURCES *.cpp
  PUBLIC muster_sim)

# The determinism runner builds this folder without any library.
if(TARGET PkgConfig::lua)
  add_subdirectory(brain)
endif()

muster_library(muster_frontline_c
  SOURCES *.cpp
  PRIVATE muster_frontline muster_frontline_schemas muster_protocol muster_sim)
# It takes types from muster.h, and calls nothing there.
target_include_directories(muster_frontline_c PUBLIC include ${PROJECT_SOURCE_DIR}/client-lib/include)

muster_shared_library(muster_frontline_shared FROM muster_frontline_c OUTPUT_NAME muster-frontline)
target_include_directories(muster_frontline_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(Muster::frontline ALIAS muster_frontline_shared)

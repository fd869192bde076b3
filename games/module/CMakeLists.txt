muster_library(muster_module
  SOURCES *.cpp
  PUBLIC muster_protocol
  PRIVATE ${CMAKE_DL_LIBS})
# muster_module.h is installed with the client library's headers.
target_include_directories(muster_module PUBLIC ${PROJECT_SOURCE_DIR}/client-lib/include)

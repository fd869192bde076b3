cmake_minimum_required(VERSION 3.25)
project(muster VERSION 0.1.0 LANGUAGES C CXX)

option(MUSTER_TESTS "Build the tests and the examples" OFF)
option(MUSTER_SANITIZE "Build with the sanitizers of MUSTER_SANITIZERS" OFF)
set(MUSTER_SANITIZERS "address,undefined" CACHE STRING "What MUSTER_SANITIZE gives to -fsanitize")
option(MUSTER_FUZZ "Build the libFuzzer targets, with Clang" OFF)
option(MUSTER_WERROR "Treat compiler warnings as errors" OFF)
option(MUSTER_LIBRARY_ONLY "Build the client library alone" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

if(MUSTER_LIBRARY_ONLY)
  foreach(folder protocol replay client-lib)
    add_subdirectory(${folder})
  endforeach()
  set_target_properties(muster_peer PROPERTIES EXCLUDE_FROM_ALL ON)
  include(cmake/Library.cmake)
  include(cmake/BuildTime.cmake)
  return()
endif()

foreach(folder protocol sim ai games/frontline games/module games/relay replay lobby lobby/store client-lib
               games/frontline/c-api server bench cli)
  add_subdirectory(${folder})
endforeach()

include(cmake/Library.cmake)
include(cmake/Packaging.cmake)

if(MUSTER_TESTS)
  enable_testing()
  add_subdirectory(client-lib/examples)
  add_subdirectory(tests)
endif()

if(MUSTER_FUZZ OR (MUSTER_TESTS AND MUSTER_SANITIZE))
  add_subdirectory(fuzz)
endif()

include(cmake/BuildTime.cmake)

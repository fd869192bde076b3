# A project of its own, which scripts/check-determinism builds with each compiler. It links no library.
cmake_minimum_required(VERSION 3.25)
project(determinism_runner LANGUAGES CXX)

# The shared CMake files find everything from the repository's root.
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
include(${PROJECT_SOURCE_DIR}/cmake/Compiler.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Targets.cmake)

# Only their headers are used, and Debian's cross compilers search /usr/include too.
add_library(tl::expected INTERFACE IMPORTED)
add_library(PkgConfig::xxhash INTERFACE IMPORTED)

add_subdirectory(${PROJECT_SOURCE_DIR}/sim sim)
add_subdirectory(${PROJECT_SOURCE_DIR}/ai ai)
target_precompile_headers(muster_sim PRIVATE ${PROJECT_SOURCE_DIR}/sim/battlefield.hpp)

add_executable(determinism-runner bare_match.cpp main.cpp scenario_text.cpp)
muster_configure(determinism-runner)
target_link_libraries(determinism-runner PRIVATE muster_ai)
target_link_options(determinism-runner PRIVATE -static)

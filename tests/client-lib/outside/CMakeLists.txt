# A game's own project, in C alone. It is copied out of the checkout, and is no part of Muster's build.
cmake_minimum_required(VERSION 3.25)
project(counters C)

find_package(Muster 0.1 REQUIRED COMPONENTS static)

add_executable(cmake-shared counters.c)
target_link_libraries(cmake-shared PRIVATE Muster::client)

add_executable(cmake-static counters.c)
target_link_libraries(cmake-static PRIVATE Muster::client_static)

# Each file stands alone, as it would in its reader's project.
set(CMAKE_UNITY_BUILD OFF)

add_executable(muster-example-watch watch.c)
muster_configure(muster-example-watch)
target_link_libraries(muster-example-watch PRIVATE Muster::client)

add_executable(muster-example-frontline frontline.c)
muster_configure(muster-example-frontline)
target_link_libraries(muster-example-frontline PRIVATE Muster::client Muster::frontline)

add_subdirectory(turf)

add_library(muster_pinned_matches STATIC
  pinned_match.cpp pinned_scene.cpp runner/bare_match.cpp runner/scenario_text.cpp)
muster_configure(muster_pinned_matches)
target_link_libraries(muster_pinned_matches PUBLIC muster_frontline muster_server)
target_compile_definitions(muster_pinned_matches PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

muster_test(determinism_test SOURCES pins_test.cpp LIBRARIES muster_pinned_matches)

# The two programs of scripts/check-determinism. It builds the runner again for each platform.
add_executable(determinism-pins pins_main.cpp)
add_executable(determinism-runner runner/main.cpp)
foreach(program determinism-pins determinism-runner)
  muster_configure(${program})
  target_link_libraries(${program} PRIVATE muster_pinned_matches)
endforeach()

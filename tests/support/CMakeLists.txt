add_library(muster_test_support STATIC
  fixtures.cpp harness.cpp memory_network.cpp raw_link.cpp scratch_directory.cpp toy_game.cpp
  udp_socket.cpp)
muster_configure(muster_test_support)
target_link_libraries(muster_test_support PUBLIC muster_server muster_peer muster_replay GTest::gmock)
target_compile_definitions(muster_test_support PRIVATE MUSTER_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
# Unlike the tests, these run for every virtual millisecond.
set_source_files_properties(harness.cpp memory_network.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

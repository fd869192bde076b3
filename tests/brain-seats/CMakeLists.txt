muster_test(brain_seats_test
  SOURCES *.cpp ../program/process.cpp ../server/web/routes_rig.cpp
  LIBRARIES muster_cli muster_frontline_brains muster_frontline_schemas muster_test_support asio)
add_dependencies(brain_seats_test muster)
target_compile_definitions(brain_seats_test PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")

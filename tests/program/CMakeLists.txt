muster_test(program_test
  SOURCES *.cpp
  LIBRARIES muster_cli muster_web_client muster_test_support nlohmann_json::nlohmann_json)
add_dependencies(program_test muster muster-example-watch)
target_compile_definitions(program_test PRIVATE
  MUSTER_PROGRAM="$<TARGET_FILE:muster>" MUSTER_EXAMPLE_WATCH="$<TARGET_FILE:muster-example-watch>")

muster_test(operations_test
  SOURCES *.cpp ../program/process.cpp
  LIBRARIES muster_cli muster_operations muster_web_client muster_test_support)
add_dependencies(operations_test muster)
target_compile_definitions(operations_test PRIVATE
  MUSTER_PROGRAM="$<TARGET_FILE:muster>" MUSTER_DOCS="${PROJECT_SOURCE_DIR}/docs")

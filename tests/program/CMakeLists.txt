muster_test(program_test
  SOURCES *.cpp
  LIBRARIES muster_cli muster_web_client muster_test_support nlohmann_json::nlohmann_json)
add_dependencies(program_test muster muster-example-watch)
target_compile_definitions(program_test PRIVATE
  MUSTER_PROGRAM="$<TARGET_FILE:muster>" MUSTER_EXAMPLE_WATCH="$<TARGET_FILE:muster-example-watch>")

foreach(module flawed flawed-future flawed-nameless)
  add_library(${module} MODULE flawed_module.c)
  muster_configure(${module})
  target_include_directories(${module} PRIVATE ${PROJECT_SOURCE_DIR}/client-lib/include)
  target_compile_definitions(${module} PRIVATE INTERFACES_AHEAD=$<STREQUAL:${module},flawed-future>)
  set_target_properties(${module} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib UNITY_BUILD OFF)
endforeach()
target_compile_definitions(flawed-nameless PRIVATE muster_module_describe=describe_under_another_name)

find_program(PYTHON python3 REQUIRED)
add_dependencies(program_test flawed flawed-future flawed-nameless muster-example-frontline turf turf-module turf-solo)
target_compile_definitions(program_test PRIVATE
  MUSTER_BUILD="${PROJECT_BINARY_DIR}" MUSTER_EXAMPLES="${PROJECT_SOURCE_DIR}/client-lib/examples"
  MUSTER_PYTHON="${PYTHON}" MUSTER_SANITIZED=$<BOOL:${MUSTER_SANITIZE}>)

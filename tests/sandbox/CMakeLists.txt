muster_test(sandbox_test
  SOURCES language_test.cpp limits_test.cpp package_test.cpp workbench_test.cpp
  LIBRARIES muster_brain_sandbox muster_cli muster_test_support PkgConfig::zip)
target_compile_definitions(sandbox_test PRIVATE MUSTER_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

muster_test(sandbox_test
  SOURCES language_test.cpp limits_test.cpp package_test.cpp ../support/scratch_directory.cpp
  LIBRARIES muster_brain_sandbox muster_protocol PkgConfig::zip)
target_compile_definitions(sandbox_test PRIVATE MUSTER_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

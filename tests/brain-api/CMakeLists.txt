muster_test(muster-test-brain-api
  SOURCES *.cpp ../sim/plain_scenario.cpp ../sim/scene.cpp
  LIBRARIES muster_frontline_brains muster_ai)
target_compile_definitions(muster-test-brain-api PRIVATE MUSTER_SOURCE="${PROJECT_SOURCE_DIR}")

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
muster_test(muster-test-sim
  SOURCES plain_scenario.cpp random_match.cpp scene.cpp ${tests}
  LIBRARIES muster_sim)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
muster_test(muster-test-sim
  SOURCES scene.cpp plain_scenario.cpp ${tests}
  LIBRARIES muster_sim)

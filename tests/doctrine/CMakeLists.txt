muster_test(muster-test-doctrine
  SOURCES *.cpp ../sim/plain_scenario.cpp ../sim/scene.cpp
  LIBRARIES muster_sim)

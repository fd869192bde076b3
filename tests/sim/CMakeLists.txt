muster_test(muster-test-sim
  SOURCES *.cpp
  LIBRARIES muster_sim)

muster_test(muster-test-games
  SOURCES content_test.cpp
  LIBRARIES muster_frontline)

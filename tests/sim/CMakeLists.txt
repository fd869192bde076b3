muster_test(muster-test-sim
  SOURCES math_test.cpp neighbour_grid_test.cpp world_test.cpp
  LIBRARIES muster_sim)

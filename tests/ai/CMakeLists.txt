muster_test(muster-test-ai
  SOURCES builtin_player_test.cpp skirmish_test.cpp ../sim/plain_scenario.cpp ../sim/scene.cpp
  LIBRARIES muster_ai muster_frontline)

muster_test(muster-test-ai
  SOURCES
    autopilot_test.cpp builtin_player_test.cpp skirmish_test.cpp
    ../sim/mission_scene.cpp ../sim/plain_scenario.cpp ../sim/scene.cpp
  LIBRARIES muster_ai muster_frontline)

muster_test(muster-test-ai
  SOURCES builtin_player_test.cpp
  LIBRARIES muster_ai)

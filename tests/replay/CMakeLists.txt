muster_test(replay_test
  SOURCES *.cpp
  LIBRARIES muster_test_support muster_replay)

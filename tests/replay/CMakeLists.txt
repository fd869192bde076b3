muster_test(replay_test
  SOURCES background_writer_test.cpp file_sink_test.cpp reader_test.cpp
  LIBRARIES muster_test_support muster_replay)

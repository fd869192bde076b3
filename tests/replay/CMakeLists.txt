muster_test(replay_test
  SOURCES
    background_writer_test.cpp compare_test.cpp desync_report_test.cpp file_sink_test.cpp fixture_test.cpp
    reader_test.cpp recovery_test.cpp retention_test.cpp seeking_test.cpp toy_replay.cpp verify_test.cpp
  LIBRARIES muster_test_support muster_replay)

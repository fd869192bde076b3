muster_test(cli_test
  SOURCES command_line_test.cpp content_verbs_test.cpp real_line_test.cpp report_test.cpp
  LIBRARIES muster_cli muster_service muster_test_support  PkgConfig::enet)

muster_test(cli_test
  SOURCES *.cpp
  LIBRARIES muster_cli muster_service muster_test_support  PkgConfig::enet)

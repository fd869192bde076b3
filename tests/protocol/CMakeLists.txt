muster_test(protocol_test
  SOURCES *.cpp enet/*.cpp
  LIBRARIES muster_test_support muster_enet)

muster_test(client_test
  SOURCES *.cpp
  LIBRARIES muster_test_support muster_peer)

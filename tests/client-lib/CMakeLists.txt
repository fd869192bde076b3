muster_test(client_test
  SOURCES c_api_test.cpp content_cache_test.cpp hostile_server_test.cpp pins_test.cpp
  LIBRARIES muster_test_support muster_peer)

muster_test(server_test
  SOURCES *.cpp
  LIBRARIES muster_test_support muster_fog_audit muster_frontline muster_relay)

add_subdirectory(web)

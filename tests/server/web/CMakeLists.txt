muster_test(web_test
  SOURCES
    access_test.cpp client.cpp http_test.cpp listening_test.cpp routes_rig.cpp routes_test.cpp
    running_server.cpp socket_test.cpp watchers_delay_test.cpp
  LIBRARIES muster_cli muster_web muster_frontline_schemas muster_test_support asio OpenSSL::SSL)

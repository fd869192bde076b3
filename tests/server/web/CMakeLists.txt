add_library(muster_web_client STATIC client.cpp)
muster_configure(muster_web_client)
target_link_libraries(muster_web_client PUBLIC muster_web OpenSSL::SSL)

muster_test(web_test
  SOURCES
    access_test.cpp http_test.cpp listening_test.cpp routes_rig.cpp routes_test.cpp running_server.cpp
    socket_test.cpp watchers_delay_test.cpp
  LIBRARIES muster_cli muster_frontline_schemas muster_test_support muster_web_client asio)

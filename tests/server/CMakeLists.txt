muster_test(server_test
  SOURCES
    bad_input_test.cpp chat_test.cpp content_test.cpp data_directory_test.cpp desync_test.cpp disk_trouble_test.cpp enforced_fog_test.cpp fault_simulation_test.cpp faulty_line_test.cpp
    feed_test.cpp followers_test.cpp frontline_test.cpp log_test.cpp order_queue_test.cpp orders_test.cpp page_session_test.cpp
    recovery_test.cpp returning_test.cpp rooms_test.cpp stopping_test.cpp tick_clock_test.cpp watchers_test.cpp
  LIBRARIES muster_test_support muster_fog_audit muster_frontline)

add_subdirectory(web)

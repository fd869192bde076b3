muster_test(lobby_test SOURCES *.cpp LIBRARIES muster_test_support muster_lobby muster_frontline)

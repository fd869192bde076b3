muster_test(store_test SOURCES *.cpp LIBRARIES muster_test_support muster_store)

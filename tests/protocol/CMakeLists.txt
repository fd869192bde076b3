muster_test(protocol_test
  SOURCES
    bulk_test.cpp datagram_seal_test.cpp enet/address_test.cpp enet/connect_gate_test.cpp
    enet/datagram_shape_test.cpp enet/host_test.cpp histogram_test.cpp identity_test.cpp
    record_reader_test.cpp repeating_stream_test.cpp secure_link_test.cpp text_test.cpp
  LIBRARIES muster_test_support muster_enet)

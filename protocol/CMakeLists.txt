muster_schemas(muster_schemas v1/career.proto v1/control.proto v1/datagram.proto v1/lobby.proto v1/match.proto
                              v1/page.proto)

muster_library(muster_protocol
  SOURCES
    bulk.cpp compression.cpp content.cpp datagram_seal.cpp dumps.cpp
    files.cpp histogram.cpp identity.cpp
    match_state.cpp openssl_handle.cpp platform.cpp record_reader.cpp record_track.cpp repeating_stream.cpp
    secure_link.cpp terms.cpp text.cpp tls.cpp wire.cpp
  PUBLIC muster_schemas fmt::fmt tl::expected
  PRIVATE OpenSSL::SSL PkgConfig::zstd)
# A test tells its calls from the rest by the object that they are in.
set_source_files_properties(platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

muster_library(muster_enet
  SOURCES
    enet/address.cpp enet/connect_gate.cpp enet/datagram_shape.cpp enet/host.cpp enet/query.cpp
    enet/query_datagram.cpp enet/query_desk.cpp enet/tuning.cpp
  PUBLIC muster_protocol
  PRIVATE PkgConfig::enet OpenSSL::Crypto)

# Apart from muster_enet, so that clients need no Boost.
if(NOT MUSTER_LIBRARY_ONLY)
  muster_library(muster_enet_asio
    SOURCES enet/asio_driver.cpp
    PUBLIC muster_enet asio
    PRIVATE PkgConfig::enet)
endif()

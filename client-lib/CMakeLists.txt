muster_library(muster_client
  SOURCES
    arrivals.cpp c_*.cpp checksum_book.cpp client.cpp config.cpp connection.cpp content_cache.cpp events.cpp
    fault_injector.cpp follower.cpp launch_download.cpp line.cpp *_views.cpp order_book.cpp pacer.cpp pins.cpp
    playback.cpp relay_reports.cpp session*.cpp
  PUBLIC muster_protocol muster_enet muster_replay_reader)
target_include_directories(muster_client PUBLIC include)

muster_shared_library(muster_shared FROM muster_client OUTPUT_NAME muster)
target_include_directories(muster_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(Muster::client ALIAS muster_shared)

# A C++ program's way to follow a match with a Game, written on the C interface alone.
muster_library(muster_peer
  SOURCES peer.cpp
  PUBLIC muster_client muster_protocol)

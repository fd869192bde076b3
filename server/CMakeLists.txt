muster_library(muster_server
  SOURCES audience.cpp feed.cpp hosted_room.cpp log.cpp match.cpp order_queue.cpp server.cpp session.cpp
  PUBLIC muster_protocol muster_lobby muster_replay)

# The adapters that put the server on a real port.
muster_library(muster_service
  SOURCES console_log.cpp service.cpp
  PUBLIC muster_server muster_enet
  PRIVATE muster_enet_asio spdlog::spdlog)

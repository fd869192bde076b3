muster_schemas(muster_server_schemas v1/sidecar.proto)

muster_library(muster_server
  SOURCES
    admission.cpp audience.cpp data_directory.cpp delayed_broadcast.cpp desync_desk.cpp feed.cpp history.cpp
    hosted_room.cpp log.cpp match.cpp match_runner.cpp native_session.cpp order_queue.cpp page_session.cpp
    players.cpp room_members.cpp server.cpp session.cpp single_match_archive.cpp studio.cpp
  PUBLIC muster_protocol muster_lobby muster_replay muster_server_schemas)
target_compile_definitions(muster_server PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")

add_subdirectory(web)

# The adapters that put the server on a real port.
muster_library(muster_service
  SOURCES console_log.cpp service.cpp
  PUBLIC muster_server muster_enet muster_web
  PRIVATE muster_enet_asio spdlog::spdlog)

# The adapters that put the server on a real port.
muster_library(muster_service
  SOURCES *.cpp
  PUBLIC muster_server muster_enet muster_web
  PRIVATE muster_enet_asio nlohmann_json::nlohmann_json spdlog::spdlog)

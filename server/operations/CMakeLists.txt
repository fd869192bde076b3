# What a server says to its operator and its supervisors.
muster_library(muster_operations
  SOURCES *.cpp
  PUBLIC muster_protocol muster_service nlohmann_json::nlohmann_json
  PRIVATE asio prometheus-cpp::core)

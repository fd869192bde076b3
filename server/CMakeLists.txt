muster_schemas(muster_server_schemas v1/sidecar.proto)

muster_library(muster_server
  SOURCES *.cpp relay/*.cpp
  PUBLIC muster_protocol muster_lobby muster_replay muster_server_schemas)
target_compile_definitions(muster_server PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")

add_subdirectory(web)
add_subdirectory(service)
add_subdirectory(operations)

muster_schemas(muster_lobby_schemas v1/career_file.proto v1/memory.proto)
target_link_libraries(muster_lobby_schemas PUBLIC muster_schemas)

muster_library(muster_lobby
  SOURCES *.cpp
  PUBLIC muster_protocol muster_lobby_schemas)

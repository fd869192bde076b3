muster_schemas(muster_replay_schemas v1/replay.proto)
target_link_libraries(muster_replay_schemas PUBLIC muster_schemas)

muster_library(muster_replay
  SOURCES *.cpp
  PUBLIC muster_protocol muster_replay_schemas Threads::Threads
  PRIVATE PkgConfig::xxhash)

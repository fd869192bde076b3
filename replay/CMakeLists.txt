muster_schemas(muster_replay_schemas v1/replay.proto)
target_link_libraries(muster_replay_schemas PUBLIC muster_schemas)

muster_library(muster_replay
  SOURCES
    background_writer.cpp checked_view.cpp checkpoint_index.cpp chunk.cpp chunk_file.cpp compare.cpp
    desync_report.cpp file_sink.cpp reader.cpp recovery.cpp retention.cpp simulated_player.cpp
    track_player.cpp verify.cpp writer.cpp
  PUBLIC muster_protocol muster_replay_schemas Threads::Threads
  PRIVATE PkgConfig::xxhash)

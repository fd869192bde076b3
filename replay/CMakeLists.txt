muster_schemas(muster_replay_schemas v1/replay.proto)
target_link_libraries(muster_replay_schemas PUBLIC muster_schemas)

# Apart, since it is all that the client library needs.
muster_library(muster_replay_reader
  SOURCES checkpoint_index.cpp chunk.cpp chunk_file.cpp reader.cpp
  PUBLIC muster_protocol muster_replay_schemas
  PRIVATE PkgConfig::xxhash)

if(MUSTER_LIBRARY_ONLY)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
get_target_property(reader_sources muster_replay_reader SOURCES)
list(REMOVE_ITEM sources ${reader_sources})
muster_library(muster_replay
  SOURCES ${sources}
  PUBLIC muster_replay_reader Threads::Threads)

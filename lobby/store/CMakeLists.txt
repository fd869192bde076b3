muster_library(muster_store
  SOURCES *.cpp
  PUBLIC muster_lobby muster_protocol
  PRIVATE SQLite::SQLite3 Threads::Threads)

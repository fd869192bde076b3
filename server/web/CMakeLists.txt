include(${PROJECT_SOURCE_DIR}/cmake/Page.cmake)
muster_embed_page(embedded_page)

muster_library(muster_web
  SOURCES *.cpp
  PUBLIC muster_protocol muster_replay
  PRIVATE asio nlohmann_json::nlohmann_json OpenSSL::SSL)
target_sources(muster_web PRIVATE ${embedded_page})
target_compile_definitions(muster_web PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
# A change to the page compiles nothing else.
set_source_files_properties(embedded_page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                                                         COMPILE_OPTIONS -Wno-overlength-strings)

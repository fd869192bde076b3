muster_library(muster_sim
  SOURCES
    *.cpp combat/*.cpp doctrine/*.cpp economy/*.cpp ground/*.cpp math/*.cpp mission/*.cpp movement/*.cpp
    orders/*.cpp sight/*.cpp state/*.cpp war_map/*.cpp
  PUBLIC tl::expected
  PRIVATE PkgConfig::xxhash)

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mavx2 MUSTER_MAY_HAVE_AVX2)
if(MUSTER_MAY_HAVE_AVX2)
  target_sources(muster_sim PRIVATE state/avx2/hash.cpp)
  set_source_files_properties(state/avx2/hash.cpp PROPERTIES COMPILE_OPTIONS -mavx2 SKIP_PRECOMPILE_HEADERS ON)
  target_compile_definitions(muster_sim PRIVATE MUSTER_MAY_HAVE_AVX2)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp targets/*.cpp)
add_library(muster_fuzz_targets OBJECT ${sources})
set_target_properties(muster_fuzz_targets PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
muster_configure(muster_fuzz_targets)
target_compile_definitions(muster_fuzz_targets PRIVATE MUSTER_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(muster_fuzz_targets
  PUBLIC muster_brain_sandbox muster_frontline_brains muster_frontline_c muster_peer muster_relay muster_server
         muster_web asio nlohmann_json::nlohmann_json)

# Beside the tests they are only compiled and linted, so that they keep up with what they call.
if(NOT MUSTER_FUZZ)
  target_compile_options(muster_fuzz_targets PRIVATE -O0 -fno-sanitize=all)
  return()
endif()

# The simulation compares millions of numbers a tick, and tracing them all would slow it several times.
target_compile_options(muster_sim PRIVATE -fno-sanitize-coverage=trace-cmp)
target_compile_options(muster_ai PRIVATE -fno-sanitize-coverage=trace-cmp)
# Generated code. Its coverage would only fill the corpus with fields that nothing reads.
foreach(schemas "" frontline_ frontline_brain_ lobby_ replay_ server_)
  target_compile_options(muster_${schemas}schemas PRIVATE -O0 -fno-sanitize=all)
endforeach()

# The program's own readers, and what it prints of strangers' data. All of cli/ would take as long again to build.
set(cli_sources
  csv lobby/career_text lobby/lobby_text match/seats page/frontline_guide replay/other_games replay/summary
  replay/table_writer replay/tables report serve/chosen_settings serve/config serve/config_file serve/settings
  serve/values terminal)
list(TRANSFORM cli_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/cli/\\0.cpp")
add_library(muster_fuzzed_cli STATIC ${cli_sources})
set_target_properties(muster_fuzzed_cli PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
muster_configure(muster_fuzzed_cli)
target_compile_options(muster_fuzzed_cli PRIVATE -O0)
target_link_libraries(muster_fuzzed_cli
  PUBLIC muster_frontline_brains muster_peer muster_relay muster_server muster_web nlohmann_json::nlohmann_json
  PRIVATE muster_module PkgConfig::yaml)

set(test_sources
  sim/plain_scenario sim/random_match support/memory_network support/scratch_directory support/udp_socket)
list(TRANSFORM test_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/tests/\\0.cpp")
add_executable(muster-fuzz ${test_sources})
muster_configure(muster-fuzz)
# Only the product's coverage counts.
foreach(harness muster-fuzz muster_fuzz_targets)
  target_compile_options(${harness} PRIVATE -O0 -fno-sanitize=fuzzer-no-link ${MUSTER_LIGHTER_SANITIZERS})
endforeach()
target_link_options(muster-fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(muster-fuzz PRIVATE muster_fuzz_targets muster_fuzzed_cli)

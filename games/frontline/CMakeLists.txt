muster_schemas(muster_frontline_schemas v1/builtin.proto v1/orders.proto v1/records.proto v1/scenery.proto)

set(content ${PROJECT_SOURCE_DIR}/content)
set(embedded ${PROJECT_BINARY_DIR}/generated/embedded_content.inc)
file(GLOB_RECURSE content_files CONFIGURE_DEPENDS RELATIVE ${content} ${content}/*.yaml)
list(TRANSFORM content_files PREPEND ${content}/ OUTPUT_VARIABLE content_paths)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DROOT=${content} "-DFILES=${content_files}" -DOUTPUT=${embedded}
          -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${content_paths} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)

muster_library(muster_frontline
  SOURCES
    content/check.cpp content/decimal.cpp content/faults.cpp content/library.cpp content/map_file.cpp
    content/rules_computer.cpp content/rules_file.cpp content/rules_units.cpp content/rules_weapons.cpp
    content/yaml_document.cpp content/yaml_section.cpp maps/fairness.cpp maps/generator.cpp maps/survey.cpp
    records/aliases.cpp records/briefer.cpp records/capture.cpp records/codec.cpp records/event_log.cpp
    records/legend.cpp records/names.cpp records/perspective.cpp records/recorder.cpp
    records/resolve_aliases.cpp records/round_check.cpp records/round_tracker.cpp records/rounds.cpp
    records/validation.cpp records/view.cpp records/view_player.cpp records/view_state.cpp
    builtin.cpp game.cpp horizon.cpp order_codec.cpp order_summary.cpp scenery.cpp setup.cpp simulation.cpp
  PUBLIC muster_protocol muster_sim muster_ai
  PRIVATE muster_frontline_schemas OpenSSL::Crypto PkgConfig::yaml)
target_sources(muster_frontline PRIVATE ${embedded})

# Apart from the game, so that a client need not link libpng.
muster_library(muster_picture
  SOURCES picture/canvas.cpp picture/painter.cpp picture/png.cpp
  PUBLIC muster_protocol muster_sim
  PRIVATE PNG::PNG)

muster_schemas(muster_frontline_schemas v1/builtin.proto v1/campaign.proto v1/mission.proto v1/orders.proto
                                        v1/records.proto v1/scenery.proto)

# Writes generated/NAME.inc from the files under content/ROOT that match the patterns, hidden ones aside.
function(muster_embed_content name root)
  get_filename_component(root ${PROJECT_SOURCE_DIR}/content/${root} ABSOLUTE)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${ARGN})
  list(FILTER files EXCLUDE REGEX "(^|/)\\.")
  list(TRANSFORM files PREPEND ${root}/ OUTPUT_VARIABLE paths)
  set(${name} ${PROJECT_BINARY_DIR}/generated/${name}.inc)
  add_custom_command(
    OUTPUT ${${name}}
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${files}" -DOUTPUT=${${name}}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
  set(${name} ${${name}} PARENT_SCOPE)
endfunction()

muster_embed_content(embedded_content "" campaigns/*.yaml maps/*.yaml missions/*.yaml rules/*.yaml)
muster_embed_content(embedded_brains brains *)

muster_library(muster_frontline
  SOURCES *.cpp campaign/*.cpp content/*.cpp maps/*.cpp mission/*.cpp records/*.cpp
  PUBLIC muster_protocol muster_sim muster_ai muster_frontline_schemas
  PRIVATE OpenSSL::Crypto PkgConfig::yaml)
target_sources(muster_frontline PRIVATE ${embedded_content})

# Apart from the game, so that a peer need not link Lua.
muster_schemas(muster_frontline_brain_schemas v1/brain_save.proto)
muster_library(muster_frontline_brains
  SOURCES brains/*.cpp seats/*.cpp
  PUBLIC muster_frontline muster_brain_api muster_brain_package muster_protocol muster_sim
  PRIVATE muster_brain_sandbox muster_frontline_brain_schemas)
target_sources(muster_frontline_brains PRIVATE ${embedded_brains})

# Apart from the game, so that a client need not link libpng.
muster_library(muster_picture
  SOURCES picture/*.cpp
  PUBLIC muster_protocol muster_sim
  PRIVATE PNG::PNG)

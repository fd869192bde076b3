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
  SOURCES *.cpp content/*.cpp maps/*.cpp records/*.cpp
  PUBLIC muster_protocol muster_sim muster_ai
  PRIVATE muster_frontline_schemas OpenSSL::Crypto PkgConfig::yaml)
target_sources(muster_frontline PRIVATE ${embedded})

# Apart from the game, so that a client need not link libpng.
muster_library(muster_picture
  SOURCES picture/canvas.cpp picture/painter.cpp picture/png.cpp
  PUBLIC muster_protocol muster_sim
  PRIVATE PNG::PNG)

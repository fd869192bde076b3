# muster_embed_page(RESULT): builds web/, and names in RESULT the file of initialisers that holds it. The work is
# done on a copy in the build directory, so that it meets neither another build nor the npm of a developer.
function(muster_embed_page result)
  set(root ${PROJECT_SOURCE_DIR})
  set(stage ${PROJECT_BINARY_DIR}/page)
  set(embedded ${PROJECT_BINARY_DIR}/generated/embedded_page.inc)
  set(script ${root}/cmake/BuildPage.cmake)

  set(manifests web/package.json web/package-lock.json web/.npmrc)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${root} ${root}/web/build/* ${root}/web/src/*)
  list(FILTER sources EXCLUDE REGEX "^web/src/generated/")
  file(GLOB others CONFIGURE_DEPENDS RELATIVE ${root}
       ${root}/web/*.html ${root}/web/tsconfig.json ${root}/protocol/v1/*.proto ${root}/games/*/v1/*.proto)
  list(APPEND sources ${manifests} ${others})
  list(TRANSFORM sources PREPEND ${root}/ OUTPUT_VARIABLE source_paths)

  add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${root} "-DSOURCES=${sources}" -DSTAGE=${stage}
            -DPROTOC=$<TARGET_FILE:protobuf::protoc> -DOUTPUT=${embedded} -P ${script}
    DEPENDS ${source_paths} ${script} ${root}/cmake/Embed.cmake
    COMMENT "Building the page"
    VERBATIM)
  set(${result} ${embedded} PARENT_SCOPE)
endfunction()

# Every include is written from the repository's root, so the compiler alone would let any folder reach any
# other. This check lets a folder include only itself and the folders whose targets it links.
function(muster_check_layering target sources linked)
  get_directory_property(allowed muster_linked_folders)
  foreach(library ${target} ${linked})
    if(library MATCHES "^muster")
      get_target_property(directory ${library} SOURCE_DIR)
      file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${directory})
      string(REGEX REPLACE "/.*" "" folder ${folder})
      list(APPEND allowed ${folder})
    endif()
  endforeach()
  set_directory_properties(PROPERTIES muster_linked_folders "${allowed}")
  file(GLOB_RECURSE headers *.hpp)
  foreach(file ${sources} ${headers})
    file(STRINGS ${file} includes REGEX "^#include \"[^\"]+/")
    foreach(line ${includes})
      string(REGEX REPLACE "^#include \"([^/]+)/.*" "\\1" folder "${line}")
      if(NOT folder IN_LIST allowed)
        message(SEND_ERROR "${file} includes from ${folder}/, which ${target} does not link")
      endif()
    endforeach()
  endforeach()
endfunction()

function(muster_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${MUSTER_WARNINGS})
endfunction()

# muster_library(NAME SOURCES pattern... [PUBLIC library...] [PRIVATE library...])
function(muster_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_library(${name} STATIC ${sources})
  muster_configure(${name})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  muster_check_layering(${name} "${sources}" "${arg_PUBLIC};${arg_PRIVATE}")
endfunction()

# The static libraries of ours that a target links, however indirectly, with the target first.
function(muster_parts_of target out)
  set(parts)
  set(waiting ${target})
  while(waiting)
    list(POP_FRONT waiting next)
    if(next MATCHES "^muster" AND NOT next IN_LIST parts)
      list(APPEND parts ${next})
      get_target_property(linked ${next} LINK_LIBRARIES)
      list(APPEND waiting ${linked})
    endif()
  endwhile()
  set(${out} ${parts} PARENT_SCOPE)
endfunction()

# muster_shared_library(NAME FROM library OUTPUT_NAME name): a shared library that exports the muster_* functions
# of a muster_library() and nothing else. It compiles nothing again: the libraries that it is made of, which must
# all be defined by now, become position-independent.
function(muster_shared_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FROM;OUTPUT_NAME" "")
  muster_parts_of(${arg_FROM} parts)
  set_target_properties(${parts} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Without it, position-independent code is not inlined across functions.
  set_property(TARGET ${parts} APPEND PROPERTY COMPILE_OPTIONS -fno-semantic-interposition)

  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  add_library(${name} SHARED $<TARGET_OBJECTS:${arg_FROM}>)
  target_link_libraries(${name} PRIVATE ${arg_FROM})
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
  if(NOT MUSTER_SANITIZE)
    target_link_options(${name} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${arg_OUTPUT_NAME} VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

# muster_schemas(NAME file.proto...): a library of generated code, which the linters leave alone.
function(muster_schemas name)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${generated})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE schemas)
  list(TRANSFORM schemas REPLACE "(.*)\\.proto" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE sources)
  list(TRANSFORM schemas REPLACE "(.*)\\.proto" "${generated}/\\1.pb.h" OUTPUT_VARIABLE headers)
  add_custom_command(
    OUTPUT ${sources} ${headers}
    COMMAND protobuf::protoc --cpp_out=lite:${generated} ${schemas}
    DEPENDS ${ARGN}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} SYSTEM PUBLIC ${generated})
  target_link_libraries(${name} PUBLIC protobuf::libprotobuf-lite)
endfunction()

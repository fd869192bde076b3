# The component `library`: the C libraries, their headers, a CMake package and pkg-config files.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_source ${CMAKE_CURRENT_LIST_DIR}/package)
set(package_build ${PROJECT_BINARY_DIR}/generated/package)
set(package_destination ${CMAKE_INSTALL_LIBDIR}/cmake/Muster)
# Builds all that the component installs.
add_custom_target(library)
# A host who has built only the program can still install it.
set(in_component COMPONENT library)
if(NOT MUSTER_LIBRARY_ONLY)
  list(APPEND in_component EXCLUDE_FROM_ALL)
endif()

# muster_install_library(TARGET AS name EXPORT set HEADERS folder PKG_CONFIG name DESCRIPTION text LIBS flags
#                        [REQUIRES package...]): installs it as Muster::name.
function(muster_install_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "AS;EXPORT;HEADERS;PKG_CONFIG;DESCRIPTION;LIBS" "REQUIRES")
  add_dependencies(library ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${arg_AS})
  install(TARGETS ${target} EXPORT ${arg_EXPORT} ${in_component} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  if(arg_HEADERS)
    install(DIRECTORY ${arg_HEADERS}/ TYPE INCLUDE ${in_component})
  endif()

  # Paths start from the file's own, so that the prefix may be chosen when installing, and moved afterwards.
  file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(JOIN arg_REQUIRES " " requires)
  configure_file(${package_source}/library.pc.in ${package_build}/${arg_PKG_CONFIG}.pc @ONLY)
  install(FILES ${package_build}/${arg_PKG_CONFIG}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${in_component})
endfunction()

muster_install_library(muster_shared AS client EXPORT MusterTargets HEADERS ${PROJECT_SOURCE_DIR}/client-lib/include
  PKG_CONFIG muster DESCRIPTION "Client of the Muster lockstep server" LIBS -lmuster)

# One archive of the objects that the shared library is linked from.
muster_parts_of(muster_client client_objects)
list(TRANSFORM client_objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(muster_static STATIC ${client_objects})
add_library(Muster::client_static ALIAS muster_static)
set_target_properties(muster_static PROPERTIES
  OUTPUT_NAME muster LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Named outright, so that a project in C alone can link it.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
target_link_libraries(muster_static INTERFACE
  $<BUILD_INTERFACE:muster_client> $<INSTALL_INTERFACE:PkgConfig::muster_requires> ${cxx_runtime})
list(JOIN cxx_runtime " -l" cxx_runtime_flags)
muster_install_library(muster_static AS client_static EXPORT MusterStaticTargets
  PKG_CONFIG muster-static DESCRIPTION "Client of the Muster lockstep server, as a static library"
  LIBS "-l:libmuster.a -l${cxx_runtime_flags}" REQUIRES ${MUSTER_CLIENT_REQUIRES})

# A module links nothing, and needs only the header.
add_library(muster_module_header INTERFACE)
set_target_properties(muster_module_header PROPERTIES EXPORT_NAME module)
install(TARGETS muster_module_header EXPORT MusterTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

if(TARGET muster_frontline_shared)
  muster_install_library(muster_frontline_shared AS frontline EXPORT MusterTargets
    HEADERS ${PROJECT_SOURCE_DIR}/games/frontline/c-api/include
    PKG_CONFIG muster-frontline DESCRIPTION "Frontline for clients of the Muster server" LIBS -lmuster-frontline)
endif()

configure_file(${package_source}/MusterConfig.cmake.in ${package_build}/MusterConfig.cmake @ONLY)
# Every release serves programs that were written for an earlier one.
write_basic_package_version_file(${package_build}/MusterConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${package_build}/MusterConfig.cmake ${package_build}/MusterConfigVersion.cmake
        DESTINATION ${package_destination} ${in_component})
foreach(targets MusterTargets MusterStaticTargets)
  install(EXPORT ${targets} NAMESPACE Muster:: DESTINATION ${package_destination} ${in_component})
endforeach()

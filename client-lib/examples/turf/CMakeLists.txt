find_package(SDL2 2.0.18 REQUIRED)
find_program(PATCH patch REQUIRED)

# The online game has no sources of its own: they are the single-player game's, with the patch applied.
set(solo ${CMAKE_CURRENT_SOURCE_DIR}/solo)
set(online ${CMAKE_CURRENT_BINARY_DIR}/online)
set(patch ${CMAKE_CURRENT_SOURCE_DIR}/online.patch)
set(files bot.c bot.h main.c rules.c rules.h screen.c screen.h)
list(TRANSFORM files PREPEND ${solo}/ OUTPUT_VARIABLE solo_files)
list(TRANSFORM files PREPEND ${online}/ OUTPUT_VARIABLE online_files)
add_custom_command(
  OUTPUT ${online_files}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${solo} ${online}
  COMMAND ${PATCH} --quiet --batch --forward --fuzz=0 --no-backup-if-mismatch -d ${online} -p1 -i ${patch}
  DEPENDS ${solo_files} ${patch}
  VERBATIM)
add_custom_target(turf-online-sources DEPENDS ${online_files})

add_executable(turf-solo ${solo_files})
target_link_libraries(turf-solo PRIVATE SDL2::SDL2)

add_executable(turf ${online_files})
target_link_libraries(turf PRIVATE SDL2::SDL2 Muster::client)

add_library(turf-module MODULE module.c ${online}/bot.c ${online}/rules.c)
target_include_directories(turf-module PRIVATE ${online} ${PROJECT_SOURCE_DIR}/client-lib/include)
set_target_properties(turf-module PROPERTIES
  PREFIX "" OUTPUT_NAME turf C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_dependencies(turf turf-online-sources)
add_dependencies(turf-module turf-online-sources)
foreach(target turf-solo turf turf-module)
  muster_configure(${target})
endforeach()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries, which stay optimised; their own code is built for a quick compile.
add_compile_options(-O0 ${MUSTER_LIGHTER_SANITIZERS})

# muster_test(NAME SOURCES file... [LIBRARIES library...])
function(muster_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  muster_configure(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main rapidcheck)
  # A fixed seed makes every run try the same cases. Run the executable directly to try new ones.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

foreach(folder support protocol sim ai games determinism replay lobby client-lib server cli program)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

find_package(GTest REQUIRED GLOBAL)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries, which stay optimised; their own code is built for a quick compile.
add_compile_options(-O0 ${MUSTER_LIGHTER_SANITIZERS})

# muster_test(NAME SOURCES pattern... [LIBRARIES library...])
function(muster_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_executable(${name} ${sources})
  muster_configure(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main rapidcheck)
  # A fixed seed makes every run try the same cases. Run the executable directly to try new ones.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

foreach(folder support protocol sim doctrine ai sandbox brain-api brain-seats games determinism replay lobby store
               client-lib server operations cli program)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

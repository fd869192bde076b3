muster_test(client_test
  SOURCES *.cpp
  LIBRARIES muster_test_support muster_peer muster_relay)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(client_test PRIVATE MUSTER_ABI_LIST="${here}/binary/abi.txt")

# The rest tests the libraries as they are shipped.
if(MUSTER_SANITIZE)
  return()
endif()

add_test(NAME Library.IsFoundOutsideTheCheckoutAndPlaysAMatch
         COMMAND ${here}/outside/check ${PROJECT_BINARY_DIR} $<TARGET_FILE:muster>)
set_tests_properties(Library.IsFoundOutsideTheCheckoutAndPlaysAMatch PROPERTIES
  ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
add_test(NAME Library.HasNoGlobalStateAndOnePlatformFile
         COMMAND ${here}/binary/check-objects $<TARGET_FILE:muster_static>)

if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(abi_of ${CMAKE_C_COMPILER} $<TARGET_FILE:muster_shared> $<TARGET_FILE:muster_frontline_shared>)
  add_test(NAME Library.KeepsItsSymbolsAndLayouts COMMAND ${here}/binary/abi.py ${abi_of})
  add_custom_target(update-abi COMMAND ${here}/binary/abi.py --update ${abi_of})
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(MUSTER_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
# In a unity build one file's private names show in the next, and GCC takes every source file for a header.
if(CMAKE_UNITY_BUILD)
  list(APPEND MUSTER_WARNINGS -Wno-shadow $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endif()
# Clang blames the caller for what libstdc++ 12's own stable_sort uses.
list(APPEND MUSTER_WARNINGS $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC's warnings are those that count.
if(MUSTER_WERROR)
  list(APPEND MUSTER_WARNINGS $<$<CXX_COMPILER_ID:GNU>:-Werror>)
endif()

if(MUSTER_SANITIZE)
  add_compile_options(-fsanitize=${MUSTER_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${MUSTER_SANITIZERS})
  # For the tests' own code, which is mostly a library's templates. AddressSanitizer still stops a bad pointer there.
  set(MUSTER_LIGHTER_SANITIZERS
      -fno-sanitize=null,alignment,vptr,pointer-overflow,nonnull-attribute -fno-sanitize-address-use-after-scope
      --param=asan-instrumentation-with-call-threshold=0)
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Qunused-arguments>)
endif()

# The program reads strangers' bytes. The sanitizers check the same things themselves.
if(NOT MUSTER_SANITIZE)
  add_compile_options(-fstack-protector-strong -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
  add_link_options($<$<PLATFORM_ID:Linux>:LINKER:-z,relro,-z,now>)
endif()

if(MUSTER_FUZZ)
  # These checks stand before nearly every use of a pointer, and AddressSanitizer stops a bad one without them.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=null,alignment,vptr,pointer-overflow,function,object-size)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

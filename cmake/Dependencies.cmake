find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(Protobuf 3.15 REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.17)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# The same, as whoever links the static client library finds them.
set(MUSTER_CLIENT_REQUIRES fmt libcrypto libenet libssl libxxhash libzstd protobuf-lite)

if(MUSTER_LIBRARY_ONLY)
  return()
endif()

find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG 1.6.22 REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
# The C++ build of Lua, whose errors run destructors.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp>=0.7)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip>=1.7)

add_library(asio INTERFACE)
target_link_libraries(asio INTERFACE Boost::headers Threads::Threads)
# Boost 1.74 uses std::exchange without including it. A precompiled header has it, and must come first.
target_compile_options(asio INTERFACE
  "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:PRECOMPILE_HEADERS_REUSE_FROM>>>:SHELL:-include utility>")

# Apart from the sandbox, so that a program can read packages without linking Lua.
muster_library(muster_brain_package
  SOURCES package/*.cpp
  PUBLIC muster_sim tl::expected
  PRIVATE fmt::fmt OpenSSL::Crypto PkgConfig::yaml PkgConfig::zip)

muster_library(muster_brain_sandbox
  SOURCES sandbox/*.cpp
  PUBLIC muster_brain_package muster_sim fmt::fmt PkgConfig::lua)

add_subdirectory(api)

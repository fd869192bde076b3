muster_library(muster_cli
  SOURCES *.cpp admin/*.cpp bench/*.cpp brain/*.cpp campaign/*.cpp content/*.cpp join/*.cpp lobby/*.cpp match/*.cpp
          mission/*.cpp page/*.cpp replay/*.cpp serve/*.cpp trials/*.cpp
  PUBLIC muster_protocol muster_enet muster_server muster_frontline muster_frontline_brains muster_peer muster_replay
         muster_module muster_picture muster_sim muster_web nlohmann_json::nlohmann_json
  PRIVATE muster_bench muster_brain_sandbox muster_lobby muster_operations muster_relay muster_service muster_store asio CLI11::CLI11 PkgConfig::yaml)
target_compile_definitions(muster_cli PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")

add_executable(muster main/main.cpp)
muster_configure(muster)
target_link_libraries(muster PRIVATE muster_cli)
install(TARGETS muster)

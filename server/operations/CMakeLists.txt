# What a server says to its operator and its supervisors.
muster_library(muster_operations
  SOURCES *.cpp
  PUBLIC muster_protocol muster_service nlohmann_json::nlohmann_json
  PRIVATE asio prometheus-cpp::core)
if(MUSTER_SANITIZE)
  # It instantiates Beast.
  set_source_files_properties(agones_link.cpp PROPERTIES COMPILE_OPTIONS "${MUSTER_LIGHTER_SANITIZERS}")
endif()
target_compile_options(muster_operations PRIVATE ${MUSTER_GLUE_OPTIONS})

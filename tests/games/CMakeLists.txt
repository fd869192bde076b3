muster_test(muster-test-games
  SOURCES c_api_test.cpp content_test.cpp order_codec_test.cpp
  LIBRARIES muster_frontline muster_frontline_c)

muster_test(muster-test-content
  SOURCES
    generator_test.cpp map_file_test.cpp mission_file_test.cpp mission_launch_test.cpp picture_test.cpp rules_file_test.cpp
  LIBRARIES muster_frontline muster_picture PNG::PNG)
target_compile_definitions(muster-test-content PRIVATE MUSTER_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

muster_test(muster-test-campaign
  SOURCES campaign_test.cpp hangar_test.cpp thaw_test.cpp
  LIBRARIES muster_frontline muster_test_support)

add_library(muster_fog_audit STATIC fog_audit.cpp)
muster_configure(muster_fog_audit)
target_link_libraries(muster_fog_audit PUBLIC muster_frontline)
# Unlike the tests, it runs on every tick.
target_compile_options(muster_fog_audit PRIVATE -O1)

muster_test(muster-test-records
  SOURCES
    aliases_test.cpp computer_test.cpp fog_test.cpp followed.cpp mission_records_test.cpp order_reading_test.cpp
    records_format_test.cpp records_property_test.cpp records_test.cpp rounds_test.cpp
    ../sim/mission_scene.cpp ../sim/plain_scenario.cpp ../sim/random_match.cpp ../sim/scene.cpp
  LIBRARIES muster_bench muster_fog_audit muster_frontline_schemas)
target_compile_definitions(muster-test-records PRIVATE MUSTER_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

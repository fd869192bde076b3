muster_test(muster-test-games
  SOURCES content_test.cpp order_codec_test.cpp
  LIBRARIES muster_frontline)

muster_test(muster-test-content
  SOURCES generator_test.cpp map_file_test.cpp picture_test.cpp rules_file_test.cpp
  LIBRARIES muster_frontline muster_picture PNG::PNG)

#include <gtest/gtest.h>

#include "protocol/files.hpp"
#include "protocol/v1/control.pb.h"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

// The library hands these on as numbers. Another test holds the headers to the list.
TEST(CEnums, HaveEveryValueOfTheSchemasUnderTheSameNumber) {
  const std::string promised = must(read_file(MUSTER_ABI_LIST, 1 << 20));
  const auto expect_all = [&](std::string_view prefix, int first, int last, const auto& name_of) {
    for (int value = first; value <= last; ++value) {
      const std::string& name = name_of(value);
      const std::string line =
          fmt::format("value MUSTER_{}{}: {}\n", prefix, name.substr(name.find('_')), value);
      EXPECT_TRUE(promised.find(line) != std::string::npos) << line;
    }
  };
  expect_all("GOODBYE", 0, v1::Goodbye::Reason_MAX, v1::Goodbye::Reason_Name<int>);
  expect_all("END", 1, v1::Ending::Reason_MAX, v1::Ending::Reason_Name<int>);
  expect_all("FEED", 0, v1::Feed_MAX, v1::Feed_Name<int>);
  expect_all("PRESENCE", 0, v1::Presence_MAX, v1::Presence_Name<int>);
  expect_all("SYNC", 0, v1::SeatLink::Sync_MAX, v1::SeatLink::Sync_Name<int>);
  expect_all("AUDIENCE", 0, v1::Chat::Audience_MAX, v1::Chat::Audience_Name<int>);
  expect_all("START", 0, v1::RoomOptions::Start_MAX, v1::RoomOptions::Start_Name<int>);
  expect_all("PHASE", 0, v1::Phase_MAX, v1::Phase_Name<int>);
  expect_all("MOTION", 1, v1::Motion::Kind_MAX, v1::Motion::Kind_Name<int>);
  expect_all("FATE", 0, v1::CareerProgress::Fate_MAX, v1::CareerProgress::Fate_Name<int>);
}

}  // namespace
}  // namespace muster::test

#include "server/data_directory.hpp"

#include <gmock/gmock.h>

#include "tests/support/capturing_log.hpp"
#include "tests/support/instant_disk.hpp"
#include "tests/support/scratch_directory.hpp"

namespace muster::test {
namespace {

TEST(DataDirectory, KeepsOneRoomsLatestReplaysAndAllOfTheOthers) {
  const ScratchDirectory files;
  std::filesystem::create_directory(files.path("replays"));
  for (const char* name : {"20260101T000000Z-demo-0123abcd.mreplay", "20260102T000000Z-demo-0123abcd.mreplay",
                           "20250101T000000Z-demo-day-0123abcd.mreplay",
                           "20250101T000000Z-my-demo-0123abcd.mreplay", "demo.mreplay"}) {
    files.write(std::string("replays/") + name, "");
  }
  InstantDisk disk;
  CapturingLog log;
  server::DataDirectory(files.path(), {}, disk, log).keep_latest("demo", 1);
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(files.path("replays"))), 4);
  EXPECT_FALSE(std::filesystem::exists(files.path("replays/20260101T000000Z-demo-0123abcd.mreplay")));
}

}  // namespace
}  // namespace muster::test

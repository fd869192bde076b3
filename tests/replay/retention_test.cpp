#include "replay/retention.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch_directory.hpp"

namespace muster::replay {
namespace {

namespace fs = std::filesystem;
using std::chrono::hours;
using testing::ElementsAre;

class Pruning : public testing::Test {
 protected:
  Pruning() {
    add("a.mreplay", hours(40));
    add("b.mdesync", hours(30));
    add("c.mreplay", hours(20));
    add("d.mreplay", hours(10));
    add("notes.txt", hours(1000));
    fs::create_directory(scratch.path("folder.mreplay"));
    fs::create_symlink(scratch.path("notes.txt"), scratch.path("link.mreplay"));
  }

  void add(const std::string& name, hours age) const {
    fs::last_write_time(scratch.write(name, Bytes(100, 'x')), now - age);
  }

  std::vector<std::string> pruned(Retention retention, const std::set<fs::path>& in_use = {}) const {
    std::vector<std::string> names;
    for (const fs::path& path : prune(scratch.path(), retention, in_use, now)) {
      EXPECT_FALSE(fs::exists(path));
      names.push_back(path.filename());
    }
    return names;
  }

  test::ScratchDirectory scratch;
  fs::file_time_type now = fs::file_time_type::clock::now();
};

TEST_F(Pruning, WithoutLimitsOrWithinThemNothingGoes) {
  EXPECT_THAT(pruned({}), ElementsAre());
  EXPECT_THAT(pruned({.max_age = hours(10'000'000), .max_bytes = 400}), ElementsAre());
  EXPECT_THAT(prune(scratch.path("absent"), {.max_bytes = 0}, {}, now), ElementsAre());
}

TEST_F(Pruning, TheTooOldGoAndThenTheOldestUntilTheRestFit) {
  EXPECT_THAT(pruned({.max_age = hours(35)}), ElementsAre("a.mreplay"));
  EXPECT_THAT(pruned({.max_age = hours(25), .max_bytes = 199}), ElementsAre("b.mdesync", "c.mreplay"));
}

TEST_F(Pruning, AFileInUseCountsButStays) {
  EXPECT_THAT(pruned({.max_age = hours(35), .max_bytes = 300}, {"a.mreplay"}), ElementsAre("b.mdesync"));
}

TEST_F(Pruning, OtherFilesAreNeverTouched) {
  EXPECT_THAT(pruned({.max_age = hours(0), .max_bytes = 0}),
              ElementsAre("a.mreplay", "b.mdesync", "c.mreplay", "d.mreplay"));
}

}  // namespace
}  // namespace muster::replay

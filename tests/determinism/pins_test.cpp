#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "protocol/text.hpp"
#include "tests/determinism/pinned_match.hpp"
#include "tests/determinism/pinned_scene.hpp"
#include "tests/determinism/runner/bare_match.hpp"
#include "tests/determinism/runner/scenario_text.hpp"

namespace muster::test {
namespace {

constexpr std::string_view advice =
    "If you changed the simulation, the computer player or the content on purpose, run "
    "`scripts/check-determinism --update`. Once released, a deliberate change to the simulation needs "
    "sim::rules_version raised too.";

class Pinned : public testing::TestWithParam<PinnedMatch> {};

std::string test_name(const testing::TestParamInfo<PinnedMatch>& info) {
  std::string name = info.param.name();
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

// The scenes have a test of their own, which ends on the same pins.
std::vector<PinnedMatch> pinned_skirmishes() {
  std::vector<PinnedMatch> matches = pinned_matches();
  std::erase_if(matches, is_scene);
  return matches;
}
INSTANTIATE_TEST_SUITE_P(Determinism, Pinned, testing::ValuesIn(pinned_skirmishes()), test_name);

TEST_P(Pinned, ChecksumsHold) {
  const std::vector<std::string> pins = read_pins(GetParam().name() + " ");
  ASSERT_FALSE(pins.empty()) << GetParam().name() << " has no pins. " << advice;
  EXPECT_THAT(play_for_pins(GetParam()), testing::ElementsAreArray(pins)) << advice;
}

// Keeps the runner of scripts/check-determinism from drifting away from the server's way of playing.
TEST_P(Pinned, TheBareRunnerBeginsAlikeFromAnExportedScenario) {
  const std::vector<std::string> pins = read_pins(GetParam().name() + " ");
  ASSERT_GE(pins.size(), 2) << advice;
  std::string name;
  Tick tick = 0;
  std::string checksum;
  std::istringstream(pins[1]) >> name >> tick >> checksum;

  std::stringstream text;
  write_scenario(text, scenario_of(GetParam()));
  BareMatch match(read_scenario(text).value());
  EXPECT_EQ(to_hex(Checksum{match.play_to(tick)}), checksum) << advice;
}

class PinnedScene : public Pinned {};
INSTANTIATE_TEST_SUITE_P(Determinism, PinnedScene, testing::ValuesIn(pinned_scenes()), test_name);

TEST_P(PinnedScene, UsesEverySystemAndRepeatsAcrossSavesAndLoads) {
  const PlayedScene played = play_scene(GetParam(), true);
  const std::string name = GetParam().name() + " ";
  EXPECT_THAT(read_pins(name, scenes_path()), testing::ElementsAre(played.line)) << advice;
  EXPECT_THAT(played.line, testing::StartsWith(read_pins(name).back())) << "as a server plays it";

  using enum sim::Event::Kind;
  EXPECT_EQ(played.tasks.size(), sim::task_kind_count - 1);
  EXPECT_THAT(played.engagements,
              testing::IsSupersetOf({sim::Engagement::attack, sim::Engagement::retaliation,
                                     sim::Engagement::interception, sim::Engagement::battle}));
  EXPECT_THAT(played.actions, testing::SizeIs(3));
  EXPECT_THAT(played.rounds, testing::SizeIs(4));
  EXPECT_THAT(played.events, testing::IsSupersetOf({decoy_released, laser_bomb_away, radar_lock, bandit,
                                                    ship_under_fire, ground_fire, retreat, advance}));
}

TEST(Determinism, NoPinIsLeftFromContentThatIsGone) {
  std::set<std::string> pinned;
  for (const std::string& line : read_pins()) pinned.insert(line.substr(0, line.find(' ')));
  std::set<std::string> shipped;
  for (const PinnedMatch& match : pinned_matches()) shipped.insert(match.name());
  EXPECT_THAT(pinned, testing::IsSubsetOf(shipped)) << advice;
}

}  // namespace
}  // namespace muster::test

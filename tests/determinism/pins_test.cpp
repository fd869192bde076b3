#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "protocol/text.hpp"
#include "tests/determinism/pinned_match.hpp"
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
INSTANTIATE_TEST_SUITE_P(Determinism, Pinned, testing::ValuesIn(pinned_matches()), test_name);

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

TEST(Determinism, NoPinIsLeftFromContentThatIsGone) {
  std::set<std::string> pinned;
  for (const std::string& line : read_pins()) pinned.insert(line.substr(0, line.find(' ')));
  std::set<std::string> shipped;
  for (const PinnedMatch& match : pinned_matches()) shipped.insert(match.name());
  EXPECT_THAT(pinned, testing::IsSubsetOf(shipped)) << advice;
}

}  // namespace
}  // namespace muster::test

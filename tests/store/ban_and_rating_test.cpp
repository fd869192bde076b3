#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lobby/store/ban.hpp"
#include "lobby/store/rating.hpp"
#include "tests/support/results.hpp"

namespace muster::lobby {
namespace {

bool ban_covers(std::string_view target, std::string_view address) {
  const auto key = test::must(protocol::Fingerprint::parse(std::string(64, '0')));
  return test::must(BanTarget::parse(target)).covers(key, parse_remote_address(address));
}

TEST(BanTarget, HasOneSpelling) {
  const auto spelling = [](std::string_view text) { return test::must(BanTarget::parse(text)).text(); };
  EXPECT_EQ(spelling(" 192.0.2.7/32\r\n"), "192.0.2.7");
  EXPECT_EQ(spelling("192.0.2.200/25"), "192.0.2.128/25");
  EXPECT_EQ(spelling("::FFFF:192.0.2.7/120"), "192.0.2.0/24");
  EXPECT_EQ(spelling("2001:DB8:0:0::7/64"), "2001:db8::/64");
}

TEST(BanTarget, RefusesWhatIsNoKeyAddressOrNetwork) {
  for (const char* text : {"", "Ann", "192.0.2", "192.0.2.7:80", "192.0.2.256", "/8"}) {
    EXPECT_THAT(test::error_of(BanTarget::parse(text)), testing::HasSubstr("is not a key")) << text;
  }
  for (const char* text : {"192.0.2.0/", "192.0.2.0/0", "192.0.2.0/33", "192.0.2.0/-1", "::/129"}) {
    EXPECT_THAT(test::error_of(BanTarget::parse(text)), testing::HasSubstr("bits long")) << text;
  }
}

TEST(BanTarget, CoversANetworkToItsEdgesHoweverTheAddressIsWritten) {
  EXPECT_FALSE(ban_covers("192.0.2.64/27", "192.0.2.63:1"));
  EXPECT_TRUE(ban_covers("192.0.2.64/27", "192.0.2.64:1"));
  EXPECT_TRUE(ban_covers("192.0.2.64/27", "[::ffff:192.0.2.95]:1"));
  EXPECT_FALSE(ban_covers("192.0.2.64/27", "192.0.2.96"));
  EXPECT_TRUE(ban_covers("2001:db8::/32", "2001:db8:5::1%eth0"));
  EXPECT_FALSE(ban_covers("::/1", "192.0.2.1"));
  EXPECT_FALSE(ban_covers("192.0.2.1", "["));
}

TEST(Rating, AnEvenDuelMovesBothAlikeAndADrawNeither) {
  const auto won = rate({{0, {}}, {1, {}}}, 0);
  // With v = 500^2 + 5^2, a win is worth v / 2 / sqrt(2 v + 2 * 250^2).
  EXPECT_NEAR(won[0].mean, 1658.12, 0.01);
  EXPECT_NEAR(won[1].mean, 1341.88, 0.01);
  EXPECT_NEAR(won[0].deviation, 483.95, 0.01);
  EXPECT_DOUBLE_EQ(rate({{0, {}}, {1, {}}}, std::nullopt)[0].mean, 1500);
}

TEST(Rating, AnUpsetCountsForMoreAndANewcomerMovesMoreThanTheirPartner) {
  const std::vector<Contestant> duel{{0, {1900, 100}}, {1, {1300, 100}}};
  EXPECT_GT(rate(duel, 1)[1].mean - 1300, 4 * (rate(duel, 0)[0].mean - 1900));
  const auto pairs = rate({{7, {1500, 80}}, {7, {}}, {2, {}}, {2, {}}}, 7);
  EXPECT_GT(pairs[0].mean, 1500);
  EXPECT_GT(pairs[1].mean, pairs[0].mean + 50);
}

TEST(Rating, FindsHiddenStrengthsFromTeamResultsAlone) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  std::vector<Skill> skills(6);
  std::vector<std::size_t> order{0, 1, 2, 3, 4, 5};
  for (int match = 0; match < 1000; ++match) {
    std::ranges::shuffle(order, random);
    const double lead = static_cast<double>(order[0] + order[1]) - static_cast<double>(order[2] + order[3]);
    const std::uint32_t winner = lead + std::normal_distribution(0.0, 2.0)(random) > 0 ? 0 : 1;
    const auto after = rate(
        {{0, skills[order[0]]}, {0, skills[order[1]]}, {1, skills[order[2]]}, {1, skills[order[3]]}}, winner);
    for (std::size_t seat = 0; seat < after.size(); ++seat) skills[order[seat]] = after[seat];
  }
  EXPECT_TRUE(std::ranges::is_sorted(skills, {}, &Skill::mean));
  EXPECT_LT(skills[0].deviation, 150);
}

}  // namespace
}  // namespace muster::lobby

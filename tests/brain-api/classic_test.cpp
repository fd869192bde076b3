#include "games/frontline/brains/classic.hpp"

#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <gmock/gmock.h>

#include "ai/brain/api/shadow.hpp"
#include "ai/builtin_player.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/seats/embedded_brains.hpp"
#include "games/frontline/setup.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/state/checksum.hpp"

namespace muster::ai::brain {
namespace {

using sim::SeatId;
using sim::Tick;
using testing::HasSubstr;

SharedPackage classic(const std::string& file = {}, const std::string& from = {},
                      const std::string& to = {}) {
  Files files = frontline::embedded_brain_files("classic");
  if (!file.empty()) files.at(file).replace(files.at(file).find(from), from.size(), to);
  return Package::from_files(std::move(files)).value();
}

sim::Scenario skirmish(const std::string& map, const std::string& rules,
                       const std::vector<std::string>& levels) {
  v1::MatchSettings settings;
  settings.set_map(map);
  settings.set_rules(rules);
  settings.set_seed(7);
  for (const std::string& level : levels) settings.add_seats()->set_player("builtin:" + level);
  return frontline::scenario_of(frontline::Frontline{}.prepare(settings).value()).value();
}

Seating seating_of(const SharedPackage& package, const sim::World& world, std::size_t seat) {
  const auto level = static_cast<Difficulty>(*world.scenario().seats[seat].computer);
  return {package, package->manifest().settings(name_of(level)).value(), static_cast<SeatId>(seat),
          frontline::is_classic(*package)};
}

void expect_running(const Brain& brain) {
  EXPECT_FALSE(brain.failure()) << brain.failure()->message << "\n" << brain.failure()->traceback;
}

// Built-in players, each with a shadow.
struct ShadowedMatch {
  ShadowedMatch(sim::Scenario scenario, const SharedPackage& package) : world(std::move(scenario)) {
    for (std::size_t seat = 0; seat < world.scenario().seats.size(); ++seat) {
      players.emplace_back(View(world, static_cast<SeatId>(seat)), *world.scenario().seats[seat].computer,
                           BuiltinPlayer::Seating::server);
      shadows.push_back(std::make_unique<Shadow>(seating_of(package, world, seat), world));
    }
  }

  void run(Tick ticks, std::vector<sim::Order> orders = {}) {
    for (; ticks > 0; --ticks, orders.clear()) {
      sim::Random shared = world.state().globals.shared_random;
      for (std::size_t seat = 0; seat < players.size(); ++seat) {
        const sim::Random found = shared;
        const std::vector<sim::Order> given = players[seat].think(shared);
        shadows[seat]->follow(world, found, given);
        orders.insert(orders.end(), given.begin(), given.end());
      }
      orders_given += orders.size();
      world.step(orders);
    }
  }

  void expect_no_difference() const {
    EXPECT_GT(orders_given, 10U);
    for (const auto& shadow : shadows) {
      expect_running(shadow->brain());
      EXPECT_EQ(shadow->differing_ticks(), 0U) << shadow->first_difference()->text();
    }
  }

  sim::World world;
  std::vector<BuiltinPlayer> players;
  std::vector<std::unique_ptr<Shadow>> shadows;
  std::size_t orders_given = 0;
};

// A brain in every seat.
struct BrainMatch {
  BrainMatch(sim::Scenario scenario, SharedPackage given)
      : world(std::move(scenario)), package(std::move(given)) {
    for (std::size_t seat = 0; seat < world.scenario().seats.size(); ++seat)
      brains.push_back(std::make_unique<Brain>(seating_of(package, world, seat), world));
  }

  void run(Tick ticks) {
    for (; ticks > 0; --ticks) {
      sim::Random shared = world.state().globals.shared_random;
      std::vector<sim::Order> orders;
      for (const auto& brain : brains) {
        if (!brain->observe(world)) continue;
        ++turns;
        const Thoughts thoughts = brain->think(&shared);
        orders.insert(orders.end(), thoughts.orders.begin(), thoughts.orders.end());
      }
      world.step(orders);
    }
    for (const auto& brain : brains) expect_running(*brain);
  }

  sim::World world;
  SharedPackage package;
  std::vector<std::unique_ptr<Brain>> brains;
  std::size_t turns = 0;
};

struct Pairing {
  std::string map;
  std::string rules;
  std::vector<std::string> levels;
  Tick ticks;
};

std::ostream& operator<<(std::ostream& out, const Pairing& pairing) {
  return out << pairing.map << "_" << pairing.rules;
}

class ClassicEverywhere : public testing::TestWithParam<Pairing> {};

TEST_P(ClassicEverywhere, DiffersOnNoTickAndSwappedInGivesTheSameChecksum) {
  const Pairing& pairing = GetParam();
  const sim::Scenario scenario = skirmish(pairing.map, pairing.rules, pairing.levels);
  ShadowedMatch shadowed(scenario, classic());
  shadowed.run(pairing.ticks);
  shadowed.expect_no_difference();

  BrainMatch swapped(scenario, classic());
  swapped.run(pairing.ticks);
  EXPECT_EQ(sim::checksum(swapped.world.state()), sim::checksum(shadowed.world.state()));
  EXPECT_LT(swapped.turns, pairing.ticks * pairing.levels.size() / 10) << "it should sleep between its turns";
}

INSTANTIATE_TEST_SUITE_P(Shipped, ClassicEverywhere,
                         testing::Values(Pairing{"duel", "standard", {"easy", "hard"}, 10'000},
                                         Pairing{"duel", "rockets", {"hard", "medium"}, 7'000},
                                         Pairing{"lagoon", "standard", {"hard", "medium"}, 10'000},
                                         Pairing{"clash", "rockets", {"medium", "easy"}, 600},
                                         Pairing{"crossroads", "standard", {"easy", "medium", "hard"}, 2'000},
                                         Pairing{"wheel", "rockets", {"easy", "medium", "hard", "hard"}, 600},
                                         Pairing{"bridgehead", "standard", {"easy", "medium"}, 600},
                                         Pairing{"highlands", "rockets", {"medium", "hard"}, 600},
                                         Pairing{"strait", "standard", {"hard", "easy"}, 600}),
                         testing::PrintToStringParamName());

TEST(Classic, AgreesUnderTheRulesThatAreOffByDefaultAndWithAMannedSiege) {
  sim::Scenario scenario = skirmish("duel", "standard", {"hard", "hard"});
  scenario.rules.computer.run_squad_five = true;
  scenario.rules.computer.hold_tick = 300;
  scenario.rules.computer.large_wing = 2;
  scenario.rules.computer.wave_size = 4;
  ShadowedMatch match(scenario, classic());
  const auto spawn = [&](std::size_t seat, const char* type, std::int32_t east) {
    const sim::Vec2 start = scenario.map.starts[scenario.seats[seat].start].position;
    return match.world
        .spawn(static_cast<SeatId>(seat), *scenario.rules.find_type(type),
               start + sim::Vec2{sim::world_units(east), {}})
        .value();
  };
  spawn(0, "fighter", 40);
  spawn(0, "gunship", 80);
  spawn(1, "bomber", 40);
  match.run(1, {{SeatId{0}, {spawn(0, "tank", 120)}, sim::JoinSquad{9}}});
  match.run(5'000);
  match.expect_no_difference();
}

TEST(Classic, WithOneChangedNumberRunsWithoutErrorAndIsCaughtByTheShadow) {
  ShadowedMatch match(skirmish("duel", "standard", {"hard", "hard"}),
                      classic("lua/sites.lua", "point.units(144)", "point.units(160)"));
  match.run(1'500);
  const Shadow& shadow = *match.shadows[0];
  expect_running(shadow.brain());
  ASSERT_TRUE(shadow.first_difference());
  EXPECT_THAT(
      shadow.first_difference()->text(),
      testing::ContainsRegex(R"(seat 0, order 1: the built-in player gave \[build .* the shadow \[build )"));
  EXPECT_NE(shadow.first_difference()->builtin, shadow.first_difference()->shadow);
}

TEST(Classic, WithOneChangedCommentLosesItsPrivilegesAndStillPlays) {
  const SharedPackage edited = classic("brain.lua", "ten squads", "10 squads");
  EXPECT_TRUE(frontline::is_classic(*classic()));
  EXPECT_FALSE(frontline::is_classic(*edited));

  BrainMatch match(skirmish("duel", "standard", {"hard", "hard"}), edited);
  const sim::Random shared = match.world.state().globals.shared_random;
  match.run(4'000);
  EXPECT_EQ(match.world.state().globals.shared_random, shared);
  EXPECT_GE(match.world.state().seats.units_built[0], 8U);
  EXPECT_EQ(match.world.state().units.move_stance[0], sim::MoveStance::hold);
}

TEST(Classic, ShownOnlyWhatItsTeamSeesFindsTheEnemyAndWins) {
  sim::Scenario scenario = skirmish("duel", "standard", {"hard", "hard"});
  scenario.rules.computer.wave_size = 10;
  sim::World world(scenario);
  Seating seating = seating_of(classic(), world, 0);
  seating.privileged = false;
  Brain brain(seating, world);
  while (is_playing(world, SeatId{0}) && world.state().globals.tick < 20'000) {
    Picture fogged;
    take_picture(world, {SeatId{0}}, fogged);
    world.step(brain.observe(std::move(fogged), {}) ? brain.think().orders : std::vector<sim::Order>{});
  }
  expect_running(brain);
  EXPECT_EQ(world.state().globals.winner, scenario.seats[0].team);
}

TEST(Classic, KeepsItsTimetableOverARestart) {
  BrainMatch match(skirmish("duel", "standard", {"hard", "hard"}), classic());
  match.run(1'010);
  const std::string report = match.brains[0]->report();
  EXPECT_THAT(report, HasSubstr("squad 2, land-strike: 0 units, next turn at tick 1230"));
  EXPECT_THAT(report, HasSubstr("engineer: weight 100%, limit 7"));

  const std::string saved = match.brains[0]->save();
  match.brains[0] = std::make_unique<Brain>(seating_of(match.package, match.world, 0), match.world);
  match.brains[0]->restore(saved);
  match.run(1);
  EXPECT_EQ(match.brains[0]->report(), report);
}

}  // namespace
}  // namespace muster::ai::brain

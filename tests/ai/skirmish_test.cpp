#include <set>
#include <string>

#include <gmock/gmock.h>

#include "games/frontline/game.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/v1/match.pb.h"
#include "sim/state/invariants.hpp"

// Whole matches with the shipped content. scripts/check-balance plays many more.
namespace muster::frontline {
namespace {

struct Story {
  v1::Standing standing;
  // By seat.
  std::vector<std::set<std::string>> types_finished{2};
  std::vector<int> missiles{0, 0};
};

void take_notes(const sim::World& world, Story& story) {
  const sim::State& state = world.state();
  for (sim::Row row = 0; row < state.missiles.size(); ++row) {
    if (state.missiles.age[row] == 1) ++story.missiles[index_of(state.missiles.seat[row])];
  }
  if (state.globals.tick % 150 != 0) return;
  EXPECT_EQ(sim::broken_invariant(world.scenario(), state), std::nullopt);
  for (sim::Row row = 0; row < state.units.size(); ++row) {
    const std::size_t seat = index_of(state.units.seat[row]);
    if (seat >= 2 || state.units.work_left[row] > 0) continue;
    story.types_finished[seat].insert(world.scenario().rules[state.units.type[row]].name);
  }
}

Story play_duel(const std::vector<std::string>& players, const std::string& map = "duel") {
  v1::MatchSettings settings;
  settings.set_map(map);
  settings.set_seed(1);
  for (const std::string& player : players) settings.add_seats()->set_player(player);
  const Frontline game;
  const auto simulation = std::move(game.launch(game.prepare(settings).value()).value());
  std::vector<std::unique_ptr<protocol::ComputerPlayer>> computers;
  computers.reserve(2);
  for (const std::uint32_t seat : {0U, 1U}) {
    computers.push_back(std::move(simulation->make_computer(Seat{seat}, players[seat]).value()));
  }

  Story story;
  while (!simulation->decided() && simulation->tick() < 54'000) {
    const std::vector<std::vector<Bytes>> payloads{computers[0]->think(), computers[1]->think()};
    std::vector<protocol::OrderView> orders;
    for (const std::uint32_t seat : {0U, 1U}) {
      for (const Bytes& payload : payloads[seat]) orders.push_back({Seat{seat}, payload});
    }
    for (const auto& declined : simulation->step(orders)) ADD_FAILURE() << declined.reason;
    take_notes(world_of(*simulation), story);
  }
  story.standing = simulation->standing();
  return story;
}

TEST(Skirmish, BothSidesBuildAnEconomyFactoriesAndMixedArmiesAndFireMissiles) {
  const Story story = play_duel({"builtin", "builtin"});
  EXPECT_TRUE(story.standing.has_winner());
  for (const std::size_t seat : {0U, 1U}) {
    for (const char* type : {"extractor", "solar_plant", "vehicle_factory", "engineer", "tank"}) {
      EXPECT_TRUE(story.types_finished[seat].contains(type)) << seat << " " << type;
    }
    EXPECT_GE(story.types_finished[seat].size(), 12U);
    EXPECT_GT(story.missiles[seat], 0);
  }
}

TEST(Skirmish, OnTheSeaMapBothSidesLaunchShips) {
  const Story story = play_duel({"builtin", "builtin"}, "lagoon");
  EXPECT_TRUE(story.standing.has_winner());
  for (const std::set<std::string>& types : story.types_finished) {
    EXPECT_THAT(types, testing::Contains(testing::AnyOf("patrol_boat", "destroyer", "missile_cruiser")));
  }
}

TEST(Skirmish, HardBeatsEasy) {
  const Story story = play_duel({"builtin:easy", "builtin:hard"});
  ASSERT_TRUE(story.standing.has_winner());
  EXPECT_EQ(story.standing.winner(), 1U);
}

}  // namespace
}  // namespace muster::frontline

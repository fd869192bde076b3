// A mission through a real server, its peers and its replay.
#include <filesystem>

#include <gtest/gtest.h>

#include "tests/program/process.hpp"

namespace muster::test {
namespace {

// The seed, the counter, the difficulty and the number of players all bear on what is placed.
constexpr std::string_view sortie_mission = R"(
format: 1
title: Sortie
time_limit: 300
counters: { mast_down: 20, alarms: 21 }
ground: { sectors: { east: 3, south: 2 } }
areas: { perimeter: { at: [900, 400], radius: 450 } }
start: { at: [300, 400] }
actors:
  depot: { unit: fuel_depot, at: [900, 400], health: 20 }
  mast: { unit: radio_mast, at: [900, 800], wrecked: mast_down }
groups:
  reserve:
    at: [1000, 500]
    waits: true
    health: 20
    route: [[600, 400]]
    one_of:
      - { units: { scout_car: 1 }, per_player: { scout_car: 1 } }
      - { units: { tank: 1 }, when: difficulty = easy }
triggers:
  alarm: { enters: perimeter, do: { add: { alarms: 1 }, wake: reserve, say: They have seen you. } }
objectives:
  depot: { text: Burn the depot, destroy: depot }
  reserve: { text: Destroy the reserve, destroy: reserve }
  mast: { text: Fell the mast, destroy: mast, optional: true }
  enter: { text: Enter the perimeter, reach: perimeter, count: 1 }
)";

TEST(Loopback, AMissionsLaunchTravelsToTwoPeersAWatcherAndTheReplay) {
  const ScratchDirectory files;
  const std::string mission = files.write("sortie.yaml", sortie_mission);
  const std::string replay = files.path("sortie.mreplay");
  const Json result = run_json(
      Words{"loopback", "--mission", mission, "--option", "difficulty=easy", "--counter", "mast_down=1"} +
      Words{"--seat", "peer:builtin", "--seat", "peer:builtin", "--watchers", "1", "--seed", "7"} +
      Words{"--speed", "20", "--loss", "5", "--record", replay});
  EXPECT_EQ(result.at("ending"), "decided");
  EXPECT_EQ(result.at("outcome"), "success");
  EXPECT_EQ(result.at("objectives").at(2).at("state"), "met");
  EXPECT_EQ(result.at("counters"), (Json{{"20", 1}, {"21", 1}}));
  EXPECT_EQ(result.at("clients"), 4) << "with the one that checks the rounds";
  EXPECT_EQ(result.at("desyncs"), 0);
  EXPECT_EQ(result.at("round_mismatches"), 0);
  EXPECT_GT(result.at("orders_applied"), 0);

  ASSERT_TRUE(std::filesystem::remove(mission));
  const Json verified = run_json({"replay", "verify", replay});
  for (const char* key :
       {"ticks", "checksum", "options", "outcome", "grade", "counters", "roster", "salvage"})
    EXPECT_EQ(verified.at(key), result.at(key)) << key;
}

}  // namespace
}  // namespace muster::test

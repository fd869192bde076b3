// Brains under the program's verbs, as their authors meet them.
#include <set>

#include <gmock/gmock.h>

#include "cli/trials/ratings.hpp"
#include "tests/brain-seats/scripted.hpp"
#include "tests/program/process.hpp"
#include "tests/support/fixtures.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;

std::string text_at(const Json& object, const char* key) {
  return object.at(key).get<std::string>();
}

void expect_none_stopped(const Json& result) {
  for (const Json& seat : result.at("seats")) EXPECT_EQ(seat.at("stopped"), nullptr);
}

class OverEnet : public testing::TestWithParam<std::string> {
 protected:
  // Slowly enough that a client or a brain that stalls still has time to build.
  static Json play(const Words& flags) {
    const Json result = run_json(Words{"loopback", "--ticks", "900", "--speed", "8"} + flags);
    EXPECT_EQ(result.at("ticks"), 900);
    EXPECT_EQ(result.at("desyncs"), 0);
    EXPECT_GT(result.at("orders_applied"), 0);
    expect_none_stopped(result);
    for (const Json& seat : result.at("seats")) EXPECT_GT(seat.at("units_alive"), 1) << seat;
    return result;
  }
};

TEST_P(OverEnet, AComputerSeat) {
  EXPECT_EQ(play({"--seat", GetParam(), "--seat", "peer:builtin"}).at("seats")[0].at("player"), GetParam());
}

TEST_P(OverEnet, AComputerSeatAndWatchers) {
  const Json result = play({"--seat", GetParam(), "--seat", "peer:builtin", "--watchers", "2"});
  EXPECT_EQ(result.at("clients"), 4);
  EXPECT_TRUE(result.at("view_checksum").is_string());
}

TEST_P(OverEnet, AnAiOnEachClient) {
  for (const char* feed : {"lockstep", "records"}) {
    SCOPED_TRACE(feed);
    play({"--seat", "peer:" + GetParam(), "--seat", "peer:" + GetParam(), "--feed", feed});
  }
}

INSTANTIATE_TEST_SUITE_P(, OverEnet, testing::Values("builtin:hard", "brain:classic:hard"),
                         [](const auto& one) { return one.index == 0 ? "Builtin" : "Classic"; });

class BrainVerbs : public testing::Test {
 protected:
  std::string package(const std::string& folder, std::string_view script) const {
    return "brain:" + write_package(files, folder, scripted_files("probe", script));
  }

  // `muster` with the arguments of a command that a failure gave.
  static Json repeat(const std::string& command) {
    Process shell({"-c", R"(muster() { "$0" "$@"; }; )" + command + " --json", MUSTER_PROGRAM}, "/bin/sh");
    return shell.result(shell.wait());
  }

  ScratchDirectory files;
};

TEST_F(BrainVerbs, TwentyProcessesGiveTheSameOrdersAndTheReplayNeedsNoPackage) {
  const std::string brain = package("Wanderer", R"(return { onTick = function(tick)
    if tick % 5 ~= 0 then return end
    local ways = { north = 100, east = 300, south = 500, west = 700, up = 900, [2] = 1100, [7.5] = 1300 }
    for _, x in pairs(ways) do me:units()[1]:move({ x = x, z = math.random(100, 1500) }) end
  end })");
  const std::string replay = files.path("match.mreplay");
  const Words match{"match", "--map", skirmish_map(), "--seat", brain, "--seat", "builtin", "--ticks", "30"};
  std::set<std::string> checksums;
  Json result;
  for (int process = 0; process < 20; ++process) {
    result = run_json(match + Words{"--record", replay});
    expect_none_stopped(result);
    checksums.insert(text_at(result, "checksum"));
  }
  EXPECT_EQ(checksums.size(), 1);
  EXPECT_NE(run_json(match + Words{"--seed", "2"}).at("checksum"), result.at("checksum"));

  std::filesystem::remove_all(files.path("Wanderer"));
  EXPECT_EQ(run_json({"replay", "verify", replay}).at("checksum"), result.at("checksum"));
  const Json info = run_json({"replay", "info", replay});
  EXPECT_GE(info.at("orders"), 7) << "the brain should have given orders";
  EXPECT_EQ(info.at("seats")[0].at("package").at("id"), "probe");
  EXPECT_EQ(info.at("seats")[0].at("full_awareness"), false);
}

TEST_F(BrainVerbs, AStopIsToldWithItsTracebackAndKeptInTheReplay) {
  const std::string replay = files.path("match.mreplay");
  Process match({"match", "--seat", package("errs", errs_at_tick_40), "--seat", "builtin", "--ticks", "300",
                 "--log", "--record", replay, "--json"});
  const Json seat = match.result().at("seats")[0];
  EXPECT_THAT(text_at(seat, "stopped"), HasSubstr("brain.lua:2: no such plan"));
  EXPECT_GT(seat.at("units_alive"), 1) << "the built-in player should have taken over";
  EXPECT_THAT(match.out(), HasSubstr("tick 40 seat 0: last words\n"));
  EXPECT_THAT(match.err(), HasSubstr("brain.lua:3"));

  const auto stopped_at = [&](const char* tick) {
    return run_json({"replay", "info", replay, "--at-tick", tick}).at("seats")[0].at("stopped");
  };
  EXPECT_EQ(stopped_at("39"), nullptr);
  EXPECT_EQ(stopped_at("41"), seat.at("stopped"));
  run_json({"replay", "export", replay, "--table", "log", "--output", files.path("log.csv")});
  EXPECT_THAT(files.read("log.csv"), HasSubstr("\n40,1.33,0,brain:probe,print,last words\n"));
}

TEST_F(BrainVerbs, ABrainThatErrsOnAClientFallsBackThere) {
  const Json result = run_json({"loopback", "--seat", "peer:" + package("errs", errs_at_tick_40), "--seat",
                                "builtin", "--ticks", "900", "--speed", "8"});
  EXPECT_THAT(text_at(result.at("seats")[0], "stopped"), HasSubstr("no such plan"));
  EXPECT_GT(result.at("orders_applied"), 0);
}

TEST_F(BrainVerbs, AnInstalledBrainGetsItsOptionsAndABrokenOneIsNamedByLine) {
  package("brains/probe", "return { start = function() print(me.options.mood, me.options.waves) end }");
  const Words match{"match", "--data-dir", files.path(), "--ticks", "1",
                    "--log", "--seat",     "builtin",    "--seat"};
  Process played(match + Words{"brain:probe:calm,mood=Grim,team=5", "--json"});
  expect_none_stopped(played.result());
  EXPECT_THAT(played.out(), HasSubstr("seat 1: Grim\t2\n"));

  files.write("brains/probe/oabrain.yaml", "oabrain: 1\nid: probe\nlevels: 3\n");
  EXPECT_THAT(error_from(match + Words{"brain:probe"}), HasSubstr("oabrain.yaml:3"));
}

TEST_F(BrainVerbs, ClassicAgreesInShadowAndAnIdleBrainIsCaught) {
  const Words match{"match", "--ticks", "300", "--shadow"};
  EXPECT_EQ(run_json(match + Words{"classic"}).at("shadow_differences"), 0);
  const Json idle = run_json(match + Words{package("idle", "return {}")}, 1);
  EXPECT_GT(idle.at("shadow_differences"), 0);
  EXPECT_EQ(idle.at("first_difference").at("shadow"), "nothing");
  EXPECT_EQ(idle.at("checksum"), run_json({"match", "--ticks", "300"}).at("checksum"));
}

TEST_F(BrainVerbs, AFewSeedsOfSoakFindNoDifference) {
  const Json soak =
      run_json({"soak", "--seeds", "5", "--ticks", "600", "--failures", files.path("failures")});
  EXPECT_EQ(soak.at("shadow_differences"), 0);
  std::set<std::string> maps;
  std::set<std::string> rules;
  for (const Json& result : soak.at("results")) {
    maps.insert(text_at(result, "map"));
    rules.insert(text_at(result, "rules"));
  }
  EXPECT_EQ(maps.size(), 5);
  EXPECT_THAT(rules, testing::IsSupersetOf({"rockets", "standard"}));
  EXPECT_FALSE(std::filesystem::exists(files.path("failures")));
}

TEST_F(BrainVerbs, AFailureInASoakHasAReplayAndACommandThatRepeatsIt) {
  const Json soak = run_json({"soak", "--shadow", package("it's idle", "return {}"), "--seeds", "1", "--map",
                              "duel", "--rules", "standard", "--failures", files.path("failures")},
                             1);
  EXPECT_EQ(soak.at("shadow_differences"), 1);
  const Json failure = soak.at("failures").at(0);
  EXPECT_EQ(run_json({"replay", "verify", text_at(failure, "replay")}).at("checksum"),
            failure.at("checksum"));
  const Json again = repeat(text_at(failure, "command"));
  EXPECT_EQ(again.at("error"), failure.at("failure"));
  EXPECT_EQ(again.at("checksum"), failure.at("checksum"));
}

TEST_F(BrainVerbs, ATournamentIsTheSameOnAnyNumberOfThreadsAndAStoppedBrainForfeits) {
  const std::string errs = package("errs", errs_at_tick_40);
  const auto play = [&](const std::string& jobs) {
    return run_json({"tournament", errs, "builtin:hard", "brain:classic:hard", "--map", skirmish_map(),
                     "--seeds", "2", "--ticks", "900", "--jobs", jobs, "--csv", files.path(jobs + ".csv"),
                     "--failures", files.path("failures")},
                    1);
  };
  const Json result = play("1");
  EXPECT_EQ(play("3").at("ratings"), result.at("ratings"));
  EXPECT_EQ(files.read("1.csv"), files.read("3.csv"));
  EXPECT_EQ(std::ranges::count(files.read("1.csv"), '\n'), 13);
  EXPECT_EQ(result.at("failed"), 8);
  EXPECT_EQ(result.at("ratings")[2].at("player"), errs);
  EXPECT_EQ(result.at("ratings")[2].at("losses"), 8);
  EXPECT_EQ(result.at("pairings")[2].at("score"), 0.5)
      << "Classic is the built-in player, and each had both starts";
  EXPECT_THAT(text_at(repeat(text_at(result.at("failures")[0], "command")).at("seats")[0], "stopped"),
              HasSubstr("no such plan"));
}

TEST(TournamentRatings, TwoPlayersMatchTheClosedForm) {
  // With the added draw, 75 points of 100: odds of 3, and a standard error of 1 / sqrt(100 * 0.75 * 0.25).
  const std::vector ratings = cli::rate(2, std::array{cli::Pairing{0, 1, {74, 1, 24}}});
  EXPECT_NEAR(ratings[0].value - ratings[1].value, 190.85, 0.01);
  EXPECT_NEAR(ratings[0].value + ratings[1].value, 3000, 1e-6);
  EXPECT_NEAR(ratings[0].high - ratings[0].value, 39.32, 0.01);
}

TEST(TournamentRatings, AnUnbeatenPlayerIsFiniteAndFirst) {
  const std::vector ratings =
      cli::rate(3, std::array{cli::Pairing{0, 1, {0, 0, 5000}}, cli::Pairing{0, 2, {5000, 0, 0}},
                              cli::Pairing{1, 2, {5000, 0, 0}}});
  EXPECT_NEAR(ratings[0].value, 1500, 1e-3);
  EXPECT_GT(ratings[1].low, ratings[0].high);
  EXPECT_LT(ratings[1].high, 4000);
}

TEST(TournamentRatings, AShareHasWilsonsInterval) {
  const cli::Estimate share = cli::share_of({60, 0, 40});
  EXPECT_NEAR(share.low, 0.5020, 1e-4);
  EXPECT_NEAR(share.high, 0.6906, 1e-4);
}

}  // namespace
}  // namespace muster::test

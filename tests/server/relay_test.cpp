#include <filesystem>

#include <gmock/gmock.h>
#include <muster_lobby.h>

#include "replay/desync_report.hpp"
#include "replay/reader.hpp"
#include "tests/server/fault_seeds.hpp"
#include "tests/server/relay_rig.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using v1::Goodbye;

// Long matches have slow ticks, which cost the test less.
constexpr std::uint32_t ten_a_second = 100'000;

v1::DesyncReport only_relay_report(const RelayRig& rig) {
  const std::vector<std::filesystem::path> paths(
      std::filesystem::directory_iterator(rig.harness.files().path("server/desyncs")), {});
  EXPECT_EQ(paths.size(), 1);
  return must(replay::read_desync_report(paths.at(0)));
}

TEST(RelayRoom, FourCopiesAt60HzEndOnOneChecksumThroughLossALateJoinACorruptionAndACrash) {
  RelayRig rig({.faults = {.loss_percent = 10, .delay = 25ms, .jitter = 10ms}});
  const auto players = rig.start({.seats = 3, .length = 2400});
  rig.run_for(8s);
  players[1]->game.x[2] += 5;
  rig.run_for(24s);
  EXPECT_EQ(players[1]->desyncs, 1);
  EXPECT_EQ(players[0]->desyncs + players[2]->desyncs, 0);
  EXPECT_EQ(rig.harness.server().statistics().repairs, 1);
  const RoverCopy& late = rig.join({.name = "late", .watches = true});
  rig.run_for(2s);
  EXPECT_THAT(late.loads, ElementsAre(1800));
  rig.harness.restart_server();
  rig.expect_convergence();
  EXPECT_NE(players[0]->seed, 0);

  const v1::DesyncReport report = only_relay_report(rig);
  EXPECT_EQ(report.name(), "p1");
  EXPECT_FALSE(report.undecided());
  EXPECT_THAT(report.differences(), ElementsAre(StartsWith("line 5: 'rover 2 x ")));
}

TEST(RelayRoom, RunsAtTheShortestAndTheLongestTickAndRefusesOthers) {
  for (const std::uint32_t tick_us : {8'000U, 200'000U}) {
    RelayRig rig;
    const auto players = rig.start({.seats = 2, .length = 3'000'000 / tick_us, .tick_us = tick_us});
    const Instant begun = rig.harness.now();
    rig.expect_convergence();
    EXPECT_NEAR(in_seconds(rig.harness.now() - begun), 3, 0.5);
    EXPECT_GT(players[0]->game.x[1], 0);
  }
  v1::MatchSettings settings;
  settings.set_game("rovers");
  settings.add_seats();
  settings.mutable_terms()->set_tick_us(7'999);
  RelayRig rig;
  const auto refusal = [&] {
    return rig.harness.server().open_room(rig.harness.now(), {"a", settings}).error().text;
  };
  EXPECT_THAT(refusal(), HasSubstr("from 8000 to 200000"));
  settings.mutable_terms()->set_tick_us(8'000);
  settings.add_seats()->set_player("builtin");
  EXPECT_THAT(refusal(), HasSubstr("only human seats"));
  settings.set_enforce_fog(true);
  EXPECT_THAT(refusal(), HasSubstr("fog cannot be enforced"));
}

TEST(RelayRoom, TheLaunchHandsEverybodyTheSeedTheSettingsTheContentHashAndTheSeatsData) {
  RelayRig rig;
  const RoverCopy& host = rig.join({.name = "ann", .seats = 2, .length = 77, .seat_data = "elves"});
  rig.run_for(100ms);
  rig.join({.name = "bob", .seat_data = "\xff dwarves"});
  rig.run_for(500ms);
  rig.join({.name = "late", .watches = true, .seat_data = "passed over"});
  rig.expect_convergence();
  // The last is playback.
  ASSERT_EQ(rig.copies.size(), 4);
  for (const RoverCopy& copy : rig.copies) {
    EXPECT_EQ(copy.seed, host.seed);
    EXPECT_EQ(copy.game.length, 77);
    EXPECT_EQ(copy.launched_content_hash, "abc");
    EXPECT_THAT(copy.seats_with_data, ElementsAre("ann: elves", "bob: \xff dwarves"));
  }
}

TEST(RelayRoom, KeepsOtherGamesVersionsAndContentOut) {
  RelayRig rig;
  rig.harness.open_room("toys", seats({"human", "human"}));
  RoverCopy& host = rig.join({.name = "host", .seats = 3});
  rig.run_for(100ms);
  const auto reason = [&](const RoverPlan& plan) {
    return rig.join_and_finish(plan).closed.value().server_reason;
  };
  EXPECT_EQ(reason({.name = "a", .game = "other"}), Goodbye::REASON_OTHER_GAME);
  EXPECT_EQ(reason({.name = "b", .version = 2}), Goodbye::REASON_OTHER_VERSION);
  EXPECT_THAT(rig.copies.back().close_text,
              HasSubstr("plays version 1 of rovers, and the client has version 2"));
  EXPECT_EQ(reason({.name = "c", .content_hash = "abd"}), Goodbye::REASON_OTHER_CONTENT);
  EXPECT_EQ(reason({.name = "d", .room = "toys"}), Goodbye::REASON_OTHER_GAME);
  EXPECT_EQ(reason({.name = "e", .room = "", .game = "other"}), Goodbye::REASON_NO_SUCH_ROOM);
  EXPECT_EQ(reason({.name = "f", .room = "", .version = 2}), Goodbye::REASON_OTHER_VERSION);
  EXPECT_EQ(rig.harness.join_and_finish({.name = "g", .room = "field"}).server_reason,
            Goodbye::REASON_OTHER_GAME);

  const RoverCopy& guest = rig.join({.name = "guest", .room = ""});
  muster_client_list(host.client.get(), nullptr);
  rig.run_for(200ms);
  EXPECT_STREQ(muster_client_room(guest.client.get())->name, "field");
  EXPECT_THAT(host.listed_rooms, ElementsAre("field: rovers 1"));
}

TEST(RelayRoom, TheOperatorChoosesWhatIsRelayed) {
  RelayRig rig({.server = {.relayed_games = std::vector<std::string>{"other"}}});
  const RoverCopy& refused = rig.join_and_finish({.name = "a", .seats = 1});
  EXPECT_THAT(refused.close_text, HasSubstr("has not let it relay rovers"));
  EXPECT_EQ(rig.join_and_finish({.name = "b", .seats = 1, .length = 30, .game = "other"}).ended,
            MUSTER_END_DECIDED);
}

TEST(RelayRoom, TwoThatDisagreeAreToldOnceAndNobodyIsRepaired) {
  RelayRig rig;
  const auto players = rig.start({.seats = 2, .length = 400, .tick_us = ten_a_second});
  rig.run_for(2s);
  ++players[0]->game.x[3];
  rig.finish();
  for (const RoverCopy* player : players) {
    EXPECT_EQ(player->disagreements, 1);
    EXPECT_EQ(player->desyncs + player->loads.size(), 0);
    EXPECT_EQ(player->ended, MUSTER_END_DISPUTED);
  }
  EXPECT_EQ(rig.logged("players_disagree"), 1);
  const v1::DesyncReport report = only_relay_report(rig);
  EXPECT_TRUE(report.undecided());
  EXPECT_THAT(report.differences(), ElementsAre(HasSubstr("rover 3 x 1")));
}

TEST(RelayRoom, WatchersAreCheckedButOutvoteNobody) {
  RelayRig rig;
  const auto players = rig.start({.seats = 2});
  std::vector<RoverCopy*> watchers;
  for (const char* name : {"a", "b", "c"}) watchers.push_back(&rig.join({.name = name, .watches = true}));
  rig.run_for(2s);
  for (RoverCopy* watcher : watchers) ++watcher->game.x[3];
  rig.expect_convergence();
  for (const RoverCopy* watcher : watchers) EXPECT_EQ(watcher->desyncs, 1);
  EXPECT_EQ(players[0]->desyncs + players[0]->disagreements, 0);
}

TEST(RelayRoom, AGameWithoutSnapshotsIsRepairedAndJoinedFromTheLogHoweverLong) {
  RelayRig rig({.faults = {.loss_percent = 5}});
  const RoverPlan plan{.seats = 3,
                       .length = 600,
                       .tick_us = ten_a_second,
                       .input_every_tick = false,
                       .snapshots = false,
                       .input_bytes = 300};
  const auto players = rig.start(plan);
  rig.run_for(5s);
  ++players[2]->game.x[0];
  rig.run_for(40s);
  EXPECT_EQ(players[2]->launches, 2);
  // Over a megabyte behind, and then frozen for longer than any lag that is allowed elsewhere.
  RoverCopy& late = rig.join({.name = "late", .watches = true});
  rig.run_until([&] { return late.game.tick > 0; });
  late.frozen = true;
  rig.run_for(12s);
  late.frozen = false;
  rig.expect_convergence();
  EXPECT_GT(std::filesystem::file_size(rig.harness.replay_path("field")), 1'400'000);
  EXPECT_EQ(rig.logged("fell_behind"), 0);
}

TEST(RelayRoom, ALogThatOutgrowsItsBudgetTurnsLateComersAwayAndNobodyElse) {
  RelayRig rig({.server = {.max_relay_log_bytes = 1}});
  rig.start({.seats = 2, .length = 500, .snapshots = false, .input_bytes = 1000});
  rig.run_for(6s);
  RoverCopy& late = rig.join_and_finish({.name = "late", .watches = true});
  EXPECT_THAT(late.close_text, HasSubstr("max_relay_log_mb"));
  late.frozen = true;
  rig.expect_convergence();
}

TEST(RelayRoom, ALostLinkCostsNoReload) {
  RelayRig rig;
  const auto players = rig.start({.seats = 2, .snapshots = false});
  rig.run_for(2s);
  rig.harness.network().sever(players[1]->link);
  rig.expect_convergence();
  EXPECT_EQ(rig.harness.server().statistics().reconnects, 1);
  EXPECT_EQ(players[1]->launches, 1);
}

TEST(RelayRoom, APlayerWhoStartsAfreshGetsAFreshSaveAndMeanwhileHoldsNoKeyDown) {
  RelayRig rig;
  const auto players = rig.start({.seats = 3, .length = 900, .keeps_junk = true});
  rig.run_for(3s);
  rig.kill(*players[2]);
  rig.run_for(4s);
  const std::uint32_t stopped_at = players[0]->game.x[2];
  rig.run_for(2s);
  EXPECT_EQ(players[0]->game.x[2], stopped_at);
  const Tick returned_at = players[0]->game.tick;
  const RoverCopy& again = rig.join({.name = "p2"});
  rig.expect_convergence();
  EXPECT_THAT(again.loads, ElementsAre(testing::Ge(returned_at)));
  EXPECT_GT(players[0]->game.x[2], stopped_at);
}

TEST(RelayRoom, ASaveThatDoesNotLoadIsDropped) {
  RelayRig rig;
  const auto players = rig.start({.seats = 3, .length = 250, .tick_us = ten_a_second});
  players[0]->saves_rubbish = true;
  rig.run_for(8s);
  ++players[2]->game.x[0];
  rig.expect_convergence();
  EXPECT_EQ(players[2]->failed_loads, 1);
  EXPECT_THAT(rig.harness.log().lines("save_dropped"), ElementsAre(HasSubstr("name=p2")));
  EXPECT_EQ(players[2]->loads.size(), 1);
}

TEST(RelayRoom, OnceSavesHaveMatchedAFalseOneIsNeitherRecordedNorHandedOut) {
  RelayRig rig;
  const auto players = rig.start({.seats = 3, .length = 800, .tick_us = ten_a_second});
  rig.run_for(35s);
  players[2]->saves_rubbish = true;
  rig.run_for(26s);
  const RoverCopy& late = rig.join({.name = "late", .watches = true});
  rig.expect_convergence();
  EXPECT_GT(rig.logged("saves_differ"), 0);
  EXPECT_EQ(late.failed_loads, 0);
  replay::Reader reader = must(replay::Reader::open(rig.harness.replay_path("field")));
  const v1::Snapshot& last = *must(reader.seek_save(800));
  EXPECT_GE(last.tick(), 600);
  EXPECT_EQ(last.state().size(), sizeof(Rovers));
  EXPECT_EQ(reader.tick(), last.tick());
}

TEST(RelayRoom, ASilentPlayerAndALiarNeitherStallNorDecideTheMatch) {
  RelayRig rig;
  const auto players = rig.start({.seats = 4, .length = 320, .tick_us = ten_a_second});
  players[2]->reports = false;
  players[3]->claims_winner = 3;
  rig.run_until([&] {
    if (players[3]->game.tick < 100) ++players[3]->game.x[3];
    return players[0]->finished();
  });
  rig.expect_convergence();
  EXPECT_THAT(players[3]->desyncs, AllOf(testing::Ge(1), testing::Le(4)));
  EXPECT_EQ(players[0]->desyncs + players[0]->disagreements, 0);
  EXPECT_THAT(rig.harness.log().lines("match_ended"), ElementsAre(HasSubstr("winner=0")));
}

TEST(RelayRoom, OnePlayersResultCountsOnlyOnceTheOtherHasGone) {
  RelayRig rig;
  const auto players = rig.start({.seats = 2, .length = 30, .tick_us = ten_a_second});
  rig.kill(*players[1]);
  rig.run_for(25s);
  EXPECT_FALSE(players[0]->ended);
  rig.expect_convergence();
}

TEST(RelayRoom, DelayedWatchersSeeNothingEarlyNotEvenASave) {
  RelayRig rig;
  const auto players = rig.start({.seats = 2, .length = 450, .tick_us = ten_a_second, .watcher_delay_s = 10});
  rig.run_for(35s);
  const RoverCopy& watcher = rig.join({.name = "w", .watches = true});
  rig.run_for(2s);
  EXPECT_THAT(watcher.loads, IsEmpty());
  EXPECT_NEAR(players[0]->game.tick - watcher.game.tick, 101, 2);
  rig.expect_convergence();
}

TEST(RelayRoom, PausesAndRematchesAndRefusesToSurrender) {
  RelayRig rig;
  const auto players = rig.start({.seats = 2, .length = 120});
  muster_client* const first = players[0]->client.get();
  muster_client_call_vote(first, MUSTER_MOTION_SURRENDER, 0, nullptr);
  muster_client_pause(first, 1, nullptr);
  rig.run_for(7s);
  EXPECT_THAT(players[0]->refusals, ElementsAre(HasSubstr("no way to surrender in rovers")));
  EXPECT_LT(players[1]->game.tick, 10);
  muster_client_pause(first, 0, nullptr);
  rig.expect_convergence();

  const std::uint64_t seed = players[0]->seed;
  for (const RoverCopy* player : players) muster_client_rematch(player->client.get(), nullptr);
  rig.run_until([&] { return players[0]->launches == 2 && players[0]->ended && players[1]->ended; });
  EXPECT_NE(players[0]->seed, seed);
  EXPECT_EQ(players[0]->ended, MUSTER_END_DECIDED);
}

// Faults overlap freely, but a state is corrupted only while there is a majority to outvote it.
class RelayStorm {
 public:
  explicit RelayStorm(std::uint64_t seed)
      : random_(seed),
        plan_{.seats = 3 + draw(2),
              .length = 1200,
              .tick_us = 50'000,
              .input_every_tick = draw(2) == 0,
              .snapshots = draw(3) > 0,
              .keeps_junk = draw(2) == 0},
        rig_({.seed = seed,
              .faults = {draw(16), draw(5), std::chrono::milliseconds(10 + draw(50)),
                         std::chrono::milliseconds(draw(10))}}),
        players_(rig_.start(plan_)) {}

  void rage() {
    plan_.seats = 0;
    for (const Instant end = rig_.harness.now() + 42s; rig_.harness.now() < end;) {
      strike(players_[draw(static_cast<unsigned>(players_.size()))]);
      rig_.run_for(std::chrono::milliseconds(draw(5000)));
    }
    rig_.expect_convergence();
  }

 private:
  unsigned draw(unsigned below) { return static_cast<unsigned>(random_() % below); }

  // A client that loses the server before it is in a room gives up, and does not seek it again.
  RoverCopy& enter(const RoverPlan& plan) {
    RoverCopy& copy = rig_.join(plan);
    rig_.run_until([&] { return copy.finished() || muster_client_room(copy.client.get()) != nullptr; });
    return copy;
  }

  void strike(RoverCopy*& player) {
    switch (draw(7)) {
      case 0: rig_.harness.network().cut(player->link); break;
      case 1:
        player->station.offline_until = rig_.harness.now() + std::chrono::milliseconds(draw(6000));
        break;
      case 2:
        rig_.kill(*player);
        plan_.name = player->plan.name;
        player = &enter(plan_);
        break;
      case 3: enter({.name = fmt::format("w{}", rig_.copies.size()), .watches = true}); break;
      case 4: corrupt(*player); break;
      default:
        rig_.harness.kill_server();
        if (draw(2) == 0) rig_.harness.lose_unsynced_bytes("field", random_());
        rig_.run_for(std::chrono::milliseconds(draw(2000)));
        rig_.harness.restart_server();
    }
  }

  void corrupt(RoverCopy& player) {
    rig_.run_for(9s);
    if (player.game.tick + 300 > plan_.length) return;
    const std::size_t before = player.desyncs;
    ++player.game.x[0];
    rig_.run_for(6s);
    EXPECT_EQ(player.desyncs, before + 1);
  }

  std::mt19937_64 random_;
  RoverPlan plan_;
  RelayRig rig_;
  std::vector<RoverCopy*> players_;
};

class RelayFaultSimulation : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seed, RelayFaultSimulation, fault_seeds("1-4"), testing::PrintToStringParamName());

TEST_P(RelayFaultSimulation, Converges) {
  RelayStorm(GetParam()).rage();
}

}  // namespace
}  // namespace muster::test

#include <array>
#include <filesystem>

#include <gmock/gmock.h>
#include <muster_lobby.h>

#include "tests/client-lib/game_loop.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// Two copies play a relayed match, which then lies in a file.
struct RecordedRig : LoopRig {
  explicit RecordedRig(Tick length) : LoopRig({.tick_us = 200'000, .length = length, .players = 2}) {
    const GameLoop& player = start();
    run_until([&] { return player.ended.has_value(); });
    run_for(100ms);
    sums = player.sums;
    last_tick = player.ended->tick;
    loops.clear();
  }

  GameLoop& watch() { return play_back(replay_path()); }
  GameLoop& watch_changed(const std::function<void(Bytes&)>& change) {
    const std::filesystem::path name = std::filesystem::path(replay_path()).filename();
    Bytes bytes = harness.files().read(("server/replays" / name).string());
    change(bytes);
    return play_back(harness.files().write("changed.mreplay", bytes));
  }
  void finish(GameLoop& loop) {
    loop.paces = false;
    run_until([&] { return loop.ended || loop.closed; });
  }
  // Returns what it took besides frames.
  std::vector<std::string> seek(GameLoop& loop, Tick tick) {
    loop.story.clear();
    loop.client.seek(tick);
    run_for(200ms);
    EXPECT_EQ(loop.client.playback().tick, tick);
    EXPECT_EQ(loop.game.sum, sums.at(tick));
    return loop.story;
  }
  GameLoop& watch_paused() {
    GameLoop& loop = watch();
    loop.client.set_speed(0);
    run_for(100ms);
    return loop;
  }

  std::vector<std::uint64_t> sums;
  Tick last_tick = 0;
};

TEST(Playback, TheLoopThatPlayedARelayedMatchReproducesIt) {
  RecordedRig rig(20);
  GameLoop& loop = rig.watch();
  const muster_playback file = loop.client.playback();
  EXPECT_EQ(file.last_tick, rig.last_tick);
  EXPECT_EQ(file.complete, 1);

  rig.finish(loop);
  EXPECT_THAT(loop.story, ElementsAre("launch", "snapshot 0"));
  EXPECT_EQ(loop.sums, rig.sums);
  EXPECT_EQ(loop.ended.value().reason, MUSTER_END_DECIDED);
  EXPECT_EQ(loop.ended.value().winner, 0);
  EXPECT_EQ(loop.outcome, "won");
  EXPECT_GE(loop.client.statistics().checksums_matched, 20);

  loop.client.leave();
  rig.run_for(LoopRig::turn_time);
  EXPECT_EQ(loop.closed, MUSTER_CLOSE_LEFT);
}

TEST(Playback, KeepsTheMatchsTimeAtAnySpeedAndPauses) {
  RecordedRig rig(60);
  GameLoop& loop = rig.watch();
  rig.run_for(2100ms);
  EXPECT_EQ(loop.game.tick, 10);
  loop.client.set_speed(0);
  rig.run_for(2s);
  EXPECT_EQ(loop.game.tick, 10);
  loop.client.set_speed(50);
  rig.run_for(2s);
  EXPECT_EQ(loop.game.tick, 15);
  loop.client.set_speed(400);
  rig.run_for(1s);
  EXPECT_EQ(loop.game.tick, 35);
  loop.client.set_speed(100'000);
  rig.run_for(100ms);
  EXPECT_TRUE(loop.ended);
}

TEST(Playback, SeeksEitherWayByThePlayersSavesAndGivesUpOneThatDoesNotLoad) {
  RecordedRig rig(340);
  GameLoop& loop = rig.watch_paused();
  const std::vector<std::string> to_second = rig.seek(loop, 330);
  const std::vector<std::string> to_first = rig.seek(loop, 200);
  ASSERT_THAT(to_second, ElementsAre(testing::MatchesRegex("snapshot 3[01].")));
  ASSERT_THAT(to_first, ElementsAre(testing::MatchesRegex("snapshot 1[56].")));
  EXPECT_THAT(rig.seek(loop, 210), testing::IsEmpty());
  EXPECT_THAT(rig.seek(loop, 20), ElementsAre("launch again", "snapshot 0"));

  rig.seek(loop, rig.last_tick);
  EXPECT_TRUE(loop.ended);
  EXPECT_EQ(rig.seek(loop, 200), to_first);

  loop.cannot_load = std::stoul(to_second[0].substr(to_second[0].find(' ')));
  EXPECT_THAT(rig.seek(loop, 330),
              ElementsAre(to_second[0], fmt::format("desync {}", *loop.cannot_load), to_first[0]));
}

TEST(Playback, AGameThatGoesWrongIsToldOnceAndPlaysOn) {
  RecordedRig rig(20);
  GameLoop& loop = rig.watch();
  loop.goes_wrong_at = 7;
  rig.finish(loop);
  EXPECT_THAT(loop.story, ElementsAre("launch", "snapshot 0", "desync 7"));
  EXPECT_EQ(loop.game.tick, rig.last_tick);
}

TEST(Playback, ACutFilePlaysAsFarAsItGoesAndADamagedOneSaysWhere) {
  RecordedRig rig(60);
  GameLoop& cut = rig.watch_changed([](Bytes& bytes) { bytes.resize(bytes.size() * 2 / 3); });
  EXPECT_EQ(cut.client.playback().complete, 0);
  rig.finish(cut);
  EXPECT_EQ(cut.ended.value().reason, MUSTER_END_REPLAY_CUT);
  EXPECT_GT(cut.game.tick, 10);
  EXPECT_EQ(cut.game.sum, rig.sums.at(cut.game.tick));
  rig.loops.clear();

  GameLoop& damaged = rig.watch_changed([](Bytes& bytes) { ++bytes[bytes.size() * 2 / 3]; });
  rig.finish(damaged);
  EXPECT_EQ(damaged.closed, MUSTER_CLOSE_BAD_REPLAY);
  EXPECT_THAT(damaged.close_text, HasSubstr("byte"));
  EXPECT_GT(damaged.game.tick, 10);
  EXPECT_EQ(damaged.game.sum, rig.sums.at(damaged.game.tick));
}

TEST(Playback, AFileThatIsNotThisGamesIsRefusedWithTheReason) {
  RecordedRig rig(2);
  const auto refusal = [&](const std::string& path) {
    try {
      rig.play_back(path);
    } catch (const ClientError& error) {
      return std::pair<muster_status, std::string>(error.status(), error.what());
    }
    return std::pair<muster_status, std::string>(MUSTER_OK, "");
  };
  const auto is = [](muster_status status, const char* text) {
    return testing::Pair(status, HasSubstr(text));
  };
  const ScratchDirectory& files = rig.harness.files();
  EXPECT_THAT(refusal(files.path("absent")), is(MUSTER_ERROR_SYSTEM, "there is no file"));
  EXPECT_THAT(refusal(files.path()), is(MUSTER_ERROR_SYSTEM, "there is no file"));
  EXPECT_THAT(refusal(files.write("empty", "")), is(MUSTER_ERROR_REPLAY, "empty"));
  EXPECT_THAT(refusal(files.write("text", "Some words, and no replay.")), is(MUSTER_ERROR_REPLAY, "text"));
  rig.terms.content_hash = "abd";
  EXPECT_THAT(refusal(rig.replay_path()), is(MUSTER_ERROR_REPLAY, "other content"));
  rig.terms.rules_version = 2;
  EXPECT_THAT(refusal(rig.replay_path()), is(MUSTER_ERROR_REPLAY, "needs version 1 of tally"));
  rig.terms.game = "chess";
  EXPECT_THAT(refusal(rig.replay_path()), is(MUSTER_ERROR_REPLAY, "a replay of tally, not of chess"));
}

TEST(Playback, RefusesWhatNeedsAServerOrLiesOutOfRange) {
  RecordedRig rig(2);
  muster_client* const client = rig.watch_paused().client.handle();
  const auto faults = sized<muster_faults>();
  EXPECT_THAT(
      (std::array{muster_client_submit(client, "x", 1, nullptr), muster_client_set_input(client, "x", 1),
                  muster_client_say(client, "x", 0), muster_client_set_faults(client, &faults),
                  muster_client_pause(client, 1, nullptr), muster_client_report_state(client, "x", 1),
                  muster_client_report_checksum(client, 1, 0)}),
      testing::Each(MUSTER_ERROR_STATE));
  EXPECT_THAT((std::array{muster_client_seek(client, rig.last_tick + 1),
                          muster_client_set_speed(client, 100'001), muster_client_playback(client, nullptr)}),
              testing::Each(MUSTER_ERROR_ARGUMENT));
  EXPECT_EQ(muster_client_room(client), nullptr);
}

TEST(Playback, AMatchThatTheServerSimulatedIsCheckedOnEveryTickAndAtItsLaunch) {
  Harness harness;
  harness.open_room("arena", seats({"human", "toy"}), 90);
  harness.join_and_finish({.name = "ann", .computer = "toy"});
  const std::string path = harness.replay_path("arena");
  const auto from_file = [&](muster_config& config) { config.replay = path.c_str(); };

  const TestClient& watcher = harness.join_and_finish({.name = "bob", .adjust = from_file});
  harness.expect_finished_in_step(watcher, "arena");
  const TestClient& wrong = harness.join_and_finish({.name = "cat", .corrupt_at = 40, .adjust = from_file});
  EXPECT_EQ(wrong.report().first_desync_tick, 40);
  const ToyGame changed({.local_changes = 1});
  EXPECT_EQ(harness.join_and_finish({.name = "dan", .game = &changed, .adjust = from_file}).close_reason,
            MUSTER_CLOSE_DIFFERENT_CONTENT);
}

}  // namespace
}  // namespace muster::test

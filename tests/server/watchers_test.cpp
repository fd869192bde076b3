// The two feeds, and the delay that keeps watchers behind.
#include <set>
#include <span>

#include <gmock/gmock.h>

#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr Tick two_minutes = 120 * 30;

v1::MatchSettings delayed(std::uint32_t seconds) {
  v1::MatchSettings settings = seats({"human", "toy"});
  settings.set_watcher_delay_s(seconds);
  return settings;
}

std::optional<Tick> tick_of(const muster_event& event) {
  switch (event.type) {
    case MUSTER_EVENT_LAUNCH: return 0;
    case MUSTER_EVENT_SNAPSHOT: return event.as.snapshot.tick;
    case MUSTER_EVENT_FRAME: return event.as.frame.tick;
    case MUSTER_EVENT_UPDATE: return event.as.update.tick;
    case MUSTER_EVENT_ENDED: return event.as.ended.tick;
    default: return std::nullopt;
  }
}

class DelayedWatcher : public testing::TestWithParam<muster_feed> {};
INSTANTIATE_TEST_SUITE_P(Feeds, DelayedWatcher,
                         testing::Values(MUSTER_FEED_LOCKSTEP, MUSTER_FEED_RECORDS,
                                         MUSTER_FEED_LOCKSTEP_WITH_ROUNDS));

TEST_P(DelayedWatcher, IsSentNothingNewerHoweverItAsksAndGetsTheTailAfterTheEnd) {
  Harness harness;
  harness.open_room("arena", delayed(120), 5000);
  const TestClient& player = harness.join_and_load({.name = "ann", .computer = "toy"});
  const Instant begun = harness.now();
  std::vector<TestClient*> watchers;
  const auto watch = [&](std::optional<Tick> corrupt_at) -> TestClient& {
    TestClient& watcher = harness.join({.name = "cat", .corrupt_at = corrupt_at, .feed = GetParam()});
    watcher.on_event = [&](const muster_event& event) {
      EXPECT_NE(event.type, MUSTER_EVENT_LAG);
      const std::optional<Tick> tick = tick_of(event);
      if (!tick) return;
      const Instant happened = *tick == 0 ? begun : player.frame_times.at(*tick - 1);
      // The last frame waits a moment for the players' orders, and frames reach a player 5 ms late.
      EXPECT_GE(harness.now() - happened, 120s - 100ms) << "tick " << *tick;
    };
    return *watchers.emplace_back(&watcher);
  };
  TestClient& early = watch({});
  harness.run_for(140s);
  EXPECT_NEAR(player.report().tick - early.report().tick, two_minutes, 6);
  watch(GetParam() == MUSTER_FEED_LOCKSTEP_WITH_ROUNDS ? std::nullopt : std::optional<Tick>(900));
  harness.network().cut(early.link);
  harness.run_until([&] { return player.peer->finished(); });
  EXPECT_LT(early.report().tick, 1500);
  harness.run_until_clients_finish();
  for (const TestClient* watcher : watchers) harness.expect_finished_in_step(*watcher, "arena");
}

TEST(Watchers, TheServersDelayIsTheLeastAndFogRaisesIt) {
  const auto delay_of = [](std::uint32_t servers, std::uint32_t rooms, bool fog) {
    Harness harness({.server = {.watcher_delay_s = servers}});
    v1::MatchSettings settings = delayed(rooms);
    settings.set_enforce_fog(fog);
    harness.open_room("arena", settings);
    return harness.join_and_load({.name = "ann"}).report().settings.watcher_delay_s();
  };
  EXPECT_EQ(delay_of(0, 0, false), 0);
  EXPECT_EQ(delay_of(30, 10, false), 30);
  EXPECT_EQ(delay_of(30, 45, false), 45);
  EXPECT_EQ(delay_of(30, 45, true), 120);
  EXPECT_THAT([&] { delay_of(0, 901, false); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("limit of 900")));
}

TEST(Watchers, ANamedCasterIsNotDelayedUnlessItHoldsASeat) {
  const ScratchDirectory home;
  const std::string data_dir = home.path();
  const auto key = must(protocol::Identity::load_or_create(home.path("player-key.pem"))).fingerprint();
  const auto as_caster = [&](muster_config& config) { config.data_dir = data_dir.c_str(); };
  Harness harness({.server = {.casters = {key}}});
  harness.open_room("others", delayed(120));
  harness.open_room("own", delayed(120));
  harness.join_and_load({.name = "ann", .room = "others"});
  harness.join_and_load({.name = "cat", .room = "own", .adjust = as_caster});
  const TestClient& casting = harness.join({.name = "cat", .room = "others", .adjust = as_caster});
  const TestClient& peeking =
      harness.join({.name = "cat", .room = "own", .role = MUSTER_ROLE_WATCHER, .adjust = as_caster});
  harness.run_for(10s);
  EXPECT_GT(casting.report().tick, 290);
  EXPECT_FALSE(peeking.report().first_tick);
  EXPECT_FALSE(peeking.report().failure);
}

TEST(Watchers, ACasterWhoThenTakesASeatIsDelayedLikeAnyWatcher) {
  const ScratchDirectory home;
  const std::string data_dir = home.path();
  const auto key = must(protocol::Identity::load_or_create(home.path("player-key.pem"))).fingerprint();
  const auto as_caster = [&](muster_config& config) { config.data_dir = data_dir.c_str(); };
  Harness harness({.server = {.casters = {key}}});
  harness.open_room("arena", delayed(120));
  const TestClient& casting = harness.join({.name = "cat", .role = MUSTER_ROLE_WATCHER, .adjust = as_caster});
  harness.run_for(1s);
  harness.join_and_load({.name = "cat", .adjust = as_caster});
  harness.run_for(10s);
  EXPECT_THAT(casting.launches, testing::IsEmpty());
  EXPECT_FALSE(casting.peer->finished());
}

TEST(Watchers, ACrowdGetsItsFramesInLargerBatchesAndStaysInStep) {
  Harness harness({.toy = {.decided_at = 300}});
  harness.open_room("arena", seats({"toy"}));
  std::vector<TestClient*> crowd;
  for (std::size_t count = 0; count < server::Audience::least_crowd; ++count) {
    crowd.push_back(&harness.join({.name = "cat"}));
    harness.run_for(12ms);
  }
  harness.run_for(2s);
  // All but one only make up the numbers, and it is quicker not to poll them.
  for (TestClient* watcher : std::span(crowd).subspan(1)) watcher->frozen = true;
  TestClient& watcher = *crowd.front();
  watcher.frame_times.clear();
  harness.run_for(3s);
  EXPECT_EQ(std::set(watcher.frame_times.begin(), watcher.frame_times.end()).size(), 9);
  harness.run_until([&] { return watcher.peer->finished(); });
  harness.expect_finished_in_step(watcher, "arena");
}

TEST(Watchers, CanComeInDuringTheTailThoughTheRoomWasEmpty) {
  Harness harness;
  harness.open_room("arena", delayed(60), 300);
  harness.join_and_finish({.name = "ann"});
  harness.run_for(55s);
  const TestClient& watcher = harness.join_and_finish({.name = "cat", .room = "arena"});
  EXPECT_NEAR(watcher.report().first_tick.value(), 150, 10);
  harness.expect_finished_in_step(watcher, "arena");
  harness.run_for(1s);
  EXPECT_EQ(harness.server().room_count(), 0);
}

TEST(Watchers, MoveNoPlayersFrameByAMillisecond) {
  const auto frame_times = [](int watchers, std::uint32_t delay_s) {
    Harness harness;
    harness.open_room("arena", delayed(delay_s));
    const TestClient& player = harness.join_and_load({.name = "ann", .computer = "toy"});
    for (int index = 0; index < 30; ++index) {
      harness.run_for(130ms);
      if (index < watchers) harness.join({.name = "cat", .feed = static_cast<muster_feed>(index % 3)});
    }
    harness.run_for(2s);
    return player.frame_times;
  };
  EXPECT_EQ(frame_times(30, 0), frame_times(0, 0));
  EXPECT_EQ(frame_times(30, 1), frame_times(0, 0));
}

TEST(Feeds, AClientWithOtherRulesPlaysOnRecordsAndIsToldWhy) {
  Harness harness({.faults = {.loss_percent = 20, .delay = 100ms, .jitter = 30ms}});
  const ToyGame next_release({.version = 2});
  harness.open_room("arena", seats({"human", "toy"}), 600);
  const TestClient& player =
      harness.join_and_finish({.name = "ann", .computer = "toy", .game = &next_release});
  EXPECT_EQ(player.report().feed, MUSTER_FEED_RECORDS);
  EXPECT_THAT(player.note, HasSubstr("rules version 2 and the match has 1"));
  harness.expect_finished_in_step(player, "arena");
  EXPECT_GT(player.report().orders_sent, 40);
  EXPECT_EQ(player.report().orders_applied, player.report().orders_sent);
  EXPECT_EQ(harness.replay_of("arena").payloads_of(0).size(), player.report().orders_sent);
}

TEST(Feeds, APeerChecksItsRoundsOnEveryThirdTick) {
  Harness harness;
  harness.open_room(
      {.name = "arena", .settings = seats({"toy", "toy"}), .tick_limit = 301, .awaited_watchers = 1});
  const TestClient& peer = harness.join_and_finish({.name = "cat", .feed = MUSTER_FEED_LOCKSTEP_WITH_ROUNDS});
  EXPECT_EQ(peer.report().round_checks, 100);
  EXPECT_EQ(peer.report().round_mismatches, 0);
}

TEST(Feeds, AViewOfATeamThatTheMatchLacksIsRefused) {
  Harness harness;
  harness.open_room("arena", seats({"toy", "toy"}));
  const auto ask = [](muster_config& config) {
    config.view = MUSTER_VIEW_TEAM;
    config.view_team = 9;
  };
  EXPECT_THAT(harness.join_and_finish({.name = "cat", .feed = MUSTER_FEED_RECORDS, .adjust = ask}).close_text,
              HasSubstr("no team 9"));
}

}  // namespace
}  // namespace muster::test

// The same promises, with the real game behind the Game interface.
#include <gmock/gmock.h>

#include "games/frontline/game.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/results.hpp"

namespace muster::test {
namespace {

using namespace std::chrono_literals;

frontline::Frontline frontline_with_skirmish() {
  frontline::ContentLibrary library;
  must(library.add_file(frontline::ContentKind::map, skirmish_map()));
  return frontline::Frontline(std::move(library));
}

v1::MatchSettings skirmish(std::initializer_list<const char*> players) {
  v1::MatchSettings settings = seats(players);
  settings.set_map("skirmish");
  return settings;
}

class FrontlineOnline : public testing::TestWithParam<std::uint64_t> {
 protected:
  const frontline::Frontline game = frontline_with_skirmish();
};
INSTANTIATE_TEST_SUITE_P(Seeds, FrontlineOnline, testing::Values(1, 2, 3));

TEST_P(FrontlineOnline, ABadLineALateWatcherAndACorruptedPeerAllEndInStep) {
  Harness harness({.seed = GetParam(),
                   .faults = {.loss_percent = 20, .duplicate_percent = 5, .delay = 100ms, .jitter = 30ms},
                   .game = &game});
  harness.open_room("arena", skirmish({"human", "builtin"}), 900);
  const TestClient& corrupted = harness.join({.name = "bob", .role = MUSTER_ROLE_WATCHER, .corrupt_at = 150});
  harness.run_for(5s);
  const TestClient& player = harness.join_and_load({.name = "ann", .computer = "builtin"});
  harness.run_for(2s);
  const TestClient& late = harness.join({.name = "cat"});
  harness.run_until_clients_finish();

  for (const TestClient* client : {&player, &corrupted, &late})
    harness.expect_finished_in_step(*client, "arena");
  EXPECT_EQ(corrupted.report().first_desync_tick, 150);
  EXPECT_EQ(harness.server().statistics().desyncs, 1);
  EXPECT_GT(player.report().orders_sent, 0);
  EXPECT_EQ(harness.replay_of("arena").payloads_of(0).size(), player.report().orders_sent);
}

TEST_P(FrontlineOnline, ADuelStaysUnderFiveKilobytesASecond) {
  Harness harness({.seed = GetParam(), .faults = {.loss_percent = 10, .delay = 50ms}, .game = &game});
  harness.open_room("arena", seats({"human", "builtin"}), 2700);
  const TestClient& player = harness.join_and_finish({.name = "ann", .computer = "builtin"});
  harness.expect_finished_in_step(player, "arena");
  EXPECT_LE(player.report().bytes_received_per_s, 5000);
}

TEST(FrontlineRecords, AWatcherOfAThousandUnitsAtWarGetsUnderFortyKilobytesASecond) {
  frontline::ContentLibrary library;
  must(library.add_file(frontline::ContentKind::map, fixture("battle.yaml")));
  const frontline::Frontline game(std::move(library));
  Harness harness({.faults = {.loss_percent = 2, .delay = 40ms}, .game = &game});
  v1::MatchSettings settings = seats({"builtin", "builtin"});
  settings.set_map("battle");
  harness.open_room("arena", settings, 1200);
  const TestClient& watcher = harness.join_and_load({.name = "cat", .feed = MUSTER_FEED_RECORDS});
  for (int window = 0; window < 4; ++window) {
    const std::uint64_t before = harness.network().bytes_sent_to_client(watcher.link);
    harness.run_for(10s);
    EXPECT_LE(harness.network().bytes_sent_to_client(watcher.link) - before, 10 * 40'000);
  }
  EXPECT_EQ(watcher.snapshots.size(), 1);
  EXPECT_GT(watcher.peer->standing().seats(0).kills(), 50);
}

TEST_P(FrontlineOnline, OrdersForAnotherSeatsUnitsAreRefusedAndChangeNothing) {
  const auto play = [&](bool cheating) {
    Harness harness({.seed = GetParam(), .game = &game});
    harness.open_room("arena", skirmish({"human", "human"}), 300);
    harness.join({.name = "bob"});
    TestClient& cheat = harness.join_and_load({.name = "eve"});
    const auto bobs_mind = must(cheat.peer->simulation()->make_computer(Seat{0}, "builtin"));
    for (Tick tick = 1; cheating && tick < 280; ++tick) {
      harness.run_until([&] { return cheat.report().tick >= tick; });
      for (const Bytes& payload : bobs_mind->think()) must(cheat.peer->submit(payload));
    }
    harness.run_until_clients_finish();
    harness.expect_finished_in_step(cheat, "arena");
    EXPECT_EQ(cheat.report().orders_sent > 0, cheating);
    EXPECT_EQ(cheat.refusals.size(), cheat.report().orders_sent);
    EXPECT_THAT(cheat.refusals, testing::Each(testing::Pair(testing::_, testing::Not(""))));
    return raw(cheat.report().checksum.value());
  };
  EXPECT_EQ(play(true), play(false));
}

}  // namespace
}  // namespace muster::test

#include "tests/client-lib/game_loop.hpp"

#include <array>

#include <gmock/gmock.h>
#include <muster_career.h>

namespace muster::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Each;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;

muster_faults link_faults(std::uint32_t loss_percent, std::uint32_t delay_ms, std::uint32_t jitter_ms) {
  return {sizeof(muster_faults), loss_percent, delay_ms, jitter_ms, 1};
}

TEST(MainLoop, PollsHandOverExactlyTheTicksThatWereAllotted) {
  LoopRig rig;
  const GameLoop& player = rig.start();
  player.client.set_faults(link_faults(10, 30, 40));
  for (int turn = 0; turn < 500; ++turn) {
    rig.run_for(LoopRig::turn_time);
    ASSERT_EQ(player.frames_in_turn, player.pace.ticks);
    ASSERT_GE(player.pace.fraction, 0);
    ASSERT_LE(player.pace.fraction, 1);
    ASSERT_LE(player.pace.wait_us, rig.terms.tick_us);
  }
  EXPECT_THAT(player.game.tick, AllOf(Gt(235), Lt(252)));
}

TEST(MainLoop, OnABadLinkAPacedGameRunsEvenlyWhereAnUnpacedOneLurches) {
  LoopRig rig({.players = 2});
  const GameLoop& paced = rig.start();
  GameLoop& unpaced = rig.join(MUSTER_ROLE_WATCHER);
  unpaced.paces = false;
  paced.client.set_faults(link_faults(10, 30, 60));
  unpaced.client.set_faults(link_faults(10, 30, 60));
  rig.run_for(5s);

  std::uint32_t most_paced = 0;
  std::uint32_t most_unpaced = 0;
  const std::uint64_t earlier_stalls = paced.client.statistics().stalls;
  for (int turn = 0; turn < 625; ++turn) {
    rig.run_for(LoopRig::turn_time);
    most_paced = std::max(most_paced, paced.frames_in_turn);
    most_unpaced = std::max(most_unpaced, unpaced.frames_in_turn);
  }
  EXPECT_EQ(most_paced, 1);
  EXPECT_GE(most_unpaced, 4);
  EXPECT_LE(paced.client.statistics().stalls - earlier_stalls, 3);
}

TEST(MainLoop, TheStatisticsShowInjectedFaultsAndTheirMending) {
  LoopRig rig;
  const Client& client = rig.start().client;
  rig.run_for(1s);
  const muster_statistics calm = client.statistics();
  EXPECT_EQ(calm.loss_per_mille, 0);
  EXPECT_GT(calm.checksums_matched, 0);

  client.set_faults(link_faults(20, 50, 40));
  rig.run_for(10s);
  const muster_statistics rough = client.statistics();
  EXPECT_NEAR(rough.loss_per_mille, 200, 50);
  EXPECT_EQ(rough.round_trip_us, calm.round_trip_us + 140'000);
  EXPECT_GT(rough.jitter_us, 2 * calm.jitter_us);
  EXPECT_GT(rough.buffer_us, 40'000);
  EXPECT_GT(rough.stalls, calm.stalls);

  client.set_faults(link_faults(0, 0, 0));
  rig.run_for(10s);
  const muster_statistics mended = client.statistics();
  EXPECT_EQ(mended.loss_per_mille, 0);
  EXPECT_EQ(mended.round_trip_us, calm.round_trip_us);
  EXPECT_LT(mended.buffer_us, 16'000);
  EXPECT_EQ(mended.reconnects + mended.desyncs, 0);
}

TEST(MainLoop, LosingEverythingCutsTheLinkUntilItIsMended) {
  LoopRig rig;
  const GameLoop& player = rig.start();
  player.client.set_faults(link_faults(100, 0, 0));
  rig.run_for(4s);
  EXPECT_LT(player.game.tick, 5);
  player.client.set_faults(link_faults(0, 0, 0));
  rig.run_until([&] { return player.game.tick > 300; });
  EXPECT_GE(player.client.statistics().reconnects, 1);
  EXPECT_EQ(player.client.statistics().desyncs, 0);
}

TEST(MainLoop, AGameThatWasHeldUpIsToldHowFarBehindItIsAndCatchesUp) {
  LoopRig rig({.players = 2});
  GameLoop& held = rig.start();
  rig.run_for(1s);
  held.frozen = true;
  rig.run_for(1s);
  held.frozen = false;
  rig.run_for(LoopRig::turn_time);
  EXPECT_EQ(held.frames_in_turn, 8);
  EXPECT_GT(held.client.statistics().ticks_behind, 50);
  rig.run_for(200ms);
  EXPECT_LE(rig.loops.back().game.tick, held.game.tick + 2);
}

TEST(MainLoop, TheRecordFeedIsPacedInUpdates) {
  LoopRig rig;
  rig.harness.open_room("arena", seats({"toy"}));
  const TestClient& watcher = rig.harness.join_and_load({.name = "ann", .feed = MUSTER_FEED_RECORDS});
  std::uint32_t allotted = 0;
  const Tick first = watcher.report().tick;
  for (int turn = 0; turn < 300; ++turn) {
    auto pace = sized<muster_pace>();
    ASSERT_EQ(muster_client_pace(watcher.handle, &pace), MUSTER_OK);
    ASSERT_LE(pace.ticks, 1);
    allotted += pace.ticks;
    rig.harness.run_for(10ms);
  }
  EXPECT_NEAR(allotted, 30, 1);
  EXPECT_NEAR(watcher.report().tick - first, 3 * allotted, 2);
}

TEST(Misuse, EveryCallTakesANullClient) {
  auto pace = sized<muster_pace>();
  auto statistics = sized<muster_statistics>();
  auto playback = sized<muster_playback>();
  const auto result = sized<muster_result>();
  const auto faults = sized<muster_faults>();
  EXPECT_THAT(
      (std::array{muster_client_pace(nullptr, &pace), muster_client_set_input(nullptr, "x", 1),
                  muster_client_submit(nullptr, "x", 1, nullptr), muster_client_flush(nullptr),
                  muster_client_report_checksum(nullptr, 0, 0), muster_client_report_state(nullptr, "x", 1),
                  muster_client_report_result(nullptr, &result), muster_client_say(nullptr, "x", 0),
                  muster_client_leave(nullptr), muster_client_statistics(nullptr, &statistics),
                  muster_client_set_faults(nullptr, &faults), muster_client_playback(nullptr, &playback),
                  muster_client_seek(nullptr, 0), muster_client_set_speed(nullptr, 0),
                  muster_client_ready(nullptr, 1, nullptr), muster_career_list(nullptr, nullptr)}),
      Each(MUSTER_ERROR_ARGUMENT));
}

TEST(Misuse, BadArgumentsAreErrorsAndTheMatchGoesOn) {
  LoopRig rig({.length = 60});
  const GameLoop& player = rig.start();
  muster_client* const client = player.client.handle();
  const std::string long_input(MUSTER_MAX_INPUT_BYTES + 1, 'x');
  const std::string long_outcome(protocol::max_outcome_bytes + 1, 'x');
  const auto report = [&](const muster_result& result) {
    return muster_client_report_result(client, &result);
  };
  const auto inject = [&](const muster_faults& faults) { return muster_client_set_faults(client, &faults); };
  constexpr std::size_t size = sizeof(muster_result);
  muster_pace unsized{};
  EXPECT_THAT((std::array{muster_client_pace(client, nullptr),
                          muster_client_pace(client, &unsized),
                          muster_client_statistics(client, nullptr),
                          muster_client_set_input(client, nullptr, 1),
                          muster_client_set_input(client, long_input.data(), long_input.size()),
                          muster_client_submit(client, long_input.data(), long_input.size(), nullptr),
                          muster_client_report_state(client, nullptr, 1),
                          muster_client_report_result(client, nullptr),
                          report({}),
                          report({size, MUSTER_MAX_SEATS, 1, 0, nullptr, 0}),
                          report({size, 0, 1, 0, nullptr, 1}),
                          report({size, 0, 1, 0, long_outcome.data(), long_outcome.size()}),
                          muster_client_say(client, nullptr, MUSTER_AUDIENCE_ALL),
                          muster_client_say(client, long_input.c_str(), MUSTER_AUDIENCE_ALL),
                          muster_client_say(client, "x", MUSTER_AUDIENCE_NOTICE),
                          muster_client_set_faults(client, nullptr),
                          inject({}),
                          inject(link_faults(101, 0, 0)),
                          inject(link_faults(0, 5001, 0)),
                          inject(link_faults(0, 0, 5001)),
                          muster_career_begin(client, nullptr, nullptr),
                          muster_career_change(client, "c", nullptr, 1, nullptr),
                          muster_career_enlist(client, "c", nullptr, nullptr),
                          muster_career_import(client, nullptr, 1, nullptr)}),
              Each(MUSTER_ERROR_ARGUMENT));
  EXPECT_EQ(muster_client_set_input(client, long_input.data(), MUSTER_MAX_INPUT_BYTES), MUSTER_OK);
  rig.run_until([&] { return player.ended.has_value(); });
  EXPECT_EQ(player.ended->reason, MUSTER_END_DECIDED);
}

TEST(Misuse, CallsAtTheWrongTimeAreErrorsAndTheMatchGoesOn) {
  LoopRig rig({.length = 60, .input_every_tick = false});
  const GameLoop& player = rig.join();
  muster_client* const client = player.client.handle();
  const muster_result early{sizeof early, 0, 60, 0, nullptr, 0};
  auto playback = sized<muster_playback>();
  const auto never_right = [&] {
    return std::array{muster_client_set_input(client, "x", 1),
                      muster_client_report_checksum(client, 999, 0),
                      muster_client_report_state(client, "x", 1),
                      muster_client_playback(client, &playback),
                      muster_client_seek(client, 0),
                      muster_client_set_speed(client, 100)};
  };
  EXPECT_THAT(never_right(), Each(MUSTER_ERROR_STATE));
  EXPECT_THAT(
      (std::array{muster_client_submit(client, "x", 1, nullptr), muster_client_say(client, "x", 0),
                  muster_client_report_result(client, &early), muster_client_ready(client, 1, nullptr)}),
      Each(MUSTER_ERROR_STATE));
  EXPECT_EQ(player.client.pace().ticks, 0);

  rig.start();
  EXPECT_THAT(never_right(), Each(MUSTER_ERROR_STATE));
  EXPECT_EQ(muster_client_report_result(client, &early), MUSTER_ERROR_STATE);

  rig.run_until([&] { return player.ended.has_value(); });
  EXPECT_EQ(player.ended->reason, MUSTER_END_DECIDED);
  EXPECT_EQ(muster_client_submit(client, "x", 1, nullptr), MUSTER_ERROR_STATE);

  player.client.leave();
  rig.run_until([&] { return player.closed.has_value(); });
  auto pace = sized<muster_pace>();
  EXPECT_THAT(never_right(), Each(MUSTER_ERROR_STATE));
  EXPECT_EQ(muster_client_pace(client, &pace), MUSTER_ERROR_STATE);
  EXPECT_EQ(muster_client_leave(client), MUSTER_OK);
}

TEST(CxxWrapper, ThrowsTheStatusAndTheCause) {
  const auto failure = [](muster_status status, const char* text) {
    return testing::Throws<ClientError>(AllOf(testing::Property(&ClientError::status, status),
                                              testing::Property(&ClientError::what, HasSubstr(text))));
  };
  EXPECT_THAT([] { return Client(muster_config{}); }, failure(MUSTER_ERROR_ARGUMENT, "muster_config.size"));

  LoopRig rig({.input_every_tick = false});
  const GameLoop& player = rig.start();
  const std::string huge(MUSTER_MAX_ORDER_BYTES + 1, 'x');
  EXPECT_THAT([&] { player.client.submit(huge); }, failure(MUSTER_ERROR_ARGUMENT, "limit of 65536"));
  EXPECT_THAT([&] { player.client.seek(0); }, failure(MUSTER_ERROR_STATE, "does not play a replay"));
  EXPECT_FALSE(player.client.set_input("x"));

  EXPECT_EQ(player.client.submit("x"), 1);
  player.client.say("hello");
  player.client.flush();
  rig.run_for(200ms);
  EXPECT_EQ(player.story.back(), "hello");
}

}  // namespace
}  // namespace muster::test

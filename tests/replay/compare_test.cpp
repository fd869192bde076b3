#include "replay/compare.hpp"

#include <gmock/gmock.h>

#include "tests/replay/toy_replay.hpp"
#include "tests/support/results.hpp"

namespace muster::replay {
namespace {

using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

class Compare : public test::ShortReplay {
 protected:
  Comparison compared_with(const std::vector<Bytes>& other) const {
    Reader here = must(open(whole));
    Reader there = must(Reader::open(scratch.write("other.mreplay", test::joined(other))));
    return must(compare(here, there, game));
  }

  static std::vector<Bytes> with_extra_order(Tick tick, const Bytes& payload) {
    std::vector<Bytes> other;
    test::ToyRecording recording(std::make_unique<test::ChunkList>(other),
                                 {.checkpoint_every = 20, .last_tick = last_tick});
    recording.play_to(tick - 1);
    recording.give_extra_order(payload);
    recording.play_to(last_tick);
    return other;
  }
};

TEST_F(Compare, CheckpointsAndChunkingMakeNoDifference) {
  std::vector<Bytes> other;
  test::ToyRecording(std::make_unique<test::ChunkList>(other),
                     {.checkpoint_every = 7, .last_tick = last_tick})
      .play_to(last_tick);
  const Comparison comparison = compared_with(other);
  EXPECT_TRUE(comparison.same());
  EXPECT_FALSE(comparison.first_desync_tick);
}

TEST_F(Compare, NamesTheFirstOrderThatDiffersAndTheFields) {
  const Comparison comparison = compared_with(with_extra_order(27, "0: more"));
  EXPECT_EQ(comparison.first_desync_tick, 27);
  EXPECT_THAT(comparison.frames,
              ElementsAre("orders[0] differs: none here, 7 bytes from seat 0 there", HasSubstr("checksum")));
  EXPECT_EQ(comparison.compared_tick, 27);
  EXPECT_THAT(must(comparison.fields), ElementsAre("hash"));
}

TEST_F(Compare, AnOrderThatChangesNothingStillCounts) {
  const Comparison comparison = compared_with(with_extra_order(27, "declined"));
  EXPECT_EQ(comparison.first_desync_tick, 27);
  EXPECT_THAT(must(comparison.fields), ElementsAre());
}

TEST_F(Compare, WhatCannotBeSimulatedIsComparedAtTheNextCheckpoint) {
  std::vector<Bytes> other = with_extra_order(3, "0: more");
  other[frames_1] = test::rewritten<v1::ReplayFrames>(
      other[frames_1], [](auto& body) { body.mutable_frames(2)->clear_orders(); });
  const Comparison comparison = compared_with(other);
  EXPECT_EQ(comparison.first_desync_tick, 3);
  EXPECT_EQ(comparison.compared_tick, 20);
  EXPECT_THAT(must(comparison.fields), ElementsAre("hash"));
}

TEST_F(Compare, NamesSettingsAndContentAndNeedsNoSimulationForThat) {
  std::vector<Bytes> other;
  test::ToyRecording(std::make_unique<test::ChunkList>(other),
                     {.rules = {.content = {"x"}, .version = 2}, .seed = 5})
      .play_to(15);
  const Comparison comparison = compared_with(other);
  EXPECT_THAT(comparison.setup, ElementsAre("rules_version: 1 here, 2 there", "seed: 0 here, 5 there",
                                            "content file-1: only there"));
  EXPECT_EQ(comparison.first_desync_tick, 0);
  EXPECT_THAT(test::error_of(comparison.fields), HasSubstr("needs rules version 2"));
}

TEST_F(Compare, ACutCopyDiffersOnlyInItsEnd) {
  chunks.pop_back();
  const Comparison comparison = compared_with(chunks);
  EXPECT_FALSE(comparison.first_desync_tick);
  EXPECT_THAT(comparison.frames,
              ElementsAre("ticks: 40 here, 35 there", "ending: tick_limit here, none there"));
}

}  // namespace
}  // namespace muster::replay

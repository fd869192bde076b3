#include "replay/verify.hpp"

#include <gmock/gmock.h>

#include "tests/replay/toy_replay.hpp"
#include "tests/support/results.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::must;
using testing::AllOf;
using testing::HasSubstr;

class Verify : public test::ShortReplay {
 protected:
  Result<Verification> verified(TickRange range = {}) const {
    return open(test::joined(chunks)).and_then([&](Reader reader) { return verify(reader, game, range); });
  }

  template <class Message>
  void change(Chunk chunk, const std::function<void(Message&)>& how) {
    chunks[chunk] = test::rewritten(chunks[chunk], how);
  }

  template <class Message>
  std::string disagreement_after(Chunk chunk, const std::function<void(Message&)>& how) {
    const Bytes sound = chunks[chunk];
    change(chunk, how);
    const Verification verification = must(verified());
    chunks[chunk] = sound;
    EXPECT_FALSE(verification.agrees);
    return verification.disagreement;
  }
};

TEST_F(Verify, StopsAtTheFirstWrongChecksum) {
  change<v1::ReplayFrames>(frames_21, [](auto& body) { body.mutable_frames(2)->set_checksum(1); });
  const Verification verification = must(verified());
  EXPECT_FALSE(verification.agrees);
  EXPECT_EQ(verification.tick, 23);
  EXPECT_EQ(verification.checksum, match.checksum_at(23));
}

TEST_F(Verify, NoticesAGameThatStartsOtherwise) {
  game = test::ToyGame({.local_changes = 1});
  EXPECT_THAT(must(verified()).disagreement, HasSubstr("at tick 0 the header has"));
}

TEST_F(Verify, HoldsEveryPartOfACheckpointToTheSimulation) {
  const auto after = [&](const std::function<void(v1::Snapshot&)>& how) {
    return disagreement_after(checkpoint_20, how);
  };
  EXPECT_THAT(after([](auto& body) { body.set_checksum(1); }), HasSubstr("at tick 20 the checkpoint has 0"));
  EXPECT_THAT(after([](auto& body) { body.mutable_state()->back() ^= 1; }), HasSubstr("simulation: hash"));
  EXPECT_THAT(after([](auto& body) { body.set_last_orders(1, 99); }), HasSubstr("order numbers"));
  EXPECT_THAT(after([](auto& body) { body.set_presence(1, v1::PRESENCE_AWAY); }), HasSubstr("presence"));
  EXPECT_THAT(after([](auto& body) { body.mutable_keyframe()->set_checksum(1); }), HasSubstr("record track"));
}

TEST_F(Verify, HoldsTheTrackToItsChecksumsAndTheEndingToTheStanding) {
  const auto after = [&](const std::function<void(v1::ReplayFrames&)>& how) {
    return disagreement_after(frames_36, how);
  };
  EXPECT_THAT(after([](auto& body) { body.mutable_track()->mutable_records()->back() ^= 1; }),
              HasSubstr("at tick 40 the record track has"));
  EXPECT_THAT(after([](auto& body) { body.mutable_track()->clear_records(); }), HasSubstr("cannot be read"));
  EXPECT_THAT(
      after([](auto& body) { body.mutable_frames(4)->mutable_ending()->mutable_standing()->set_winner(1); }),
      HasSubstr("another standing"));
}

TEST_F(Verify, WantsACheckpointBeforeTheFirstFrame) {
  chunks[checkpoint_0].clear();
  EXPECT_THAT(must(verified()).disagreement, HasSubstr("no checkpoint"));
}

TEST_F(Verify, StopsAtTheTickAskedForIfThereIsOne) {
  EXPECT_EQ(must(verified({.to = 0})).tick, 0);
  EXPECT_EQ(must(verified({.to = 20})).checksum, match.checksum_at(20));
  EXPECT_EQ(error_of(verified({.to = 41})), "the replay ends at tick 40, before tick 41");
  EXPECT_EQ(error_of(verified({.from = 41})), "the replay ends at tick 40, before tick 41");
}

TEST_F(Verify, BeginsAtACheckpointAndSoGetsPastDamage) {
  chunks[frames_1].back() ^= 1;
  EXPECT_THAT(error_of(verified({.from = 19})), HasSubstr("is damaged"));
  const Verification verification = must(verified({.from = 25}));
  EXPECT_TRUE(verification.agrees);
  EXPECT_EQ(verification.first_tick, 20);
  EXPECT_EQ(verification.checksum, match.checksum_at(last_tick));
}

TEST_F(Verify, UnderOtherRulesItFailsAndSaysWhetherTheTrackIsWhole) {
  game = test::ToyGame({.version = 2});
  EXPECT_THAT(error_of(verified()),
              AllOf(HasSubstr("under rules version 1"), HasSubstr("has rules version 2"),
                    HasSubstr("whole up to tick 40"), HasSubstr("export")));
  change<v1::ReplayFrames>(frames_21, [](auto& body) { body.mutable_track()->set_checksum(1); });
  EXPECT_THAT(error_of(verified()), HasSubstr("track fails too: at tick 35"));
}

}  // namespace
}  // namespace muster::replay

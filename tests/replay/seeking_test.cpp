#include <gmock/gmock.h>

#include "replay/simulated_player.hpp"
#include "replay/track_player.hpp"
#include "tests/replay/toy_replay.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

TEST(Seeking, AnyTickOfAnHourIsAsInStraightPlaybackAndCostsUnderOneCheckpointInterval) {
  constexpr Tick hour = 108'000;
  const test::ScratchDirectory scratch;
  std::vector<Bytes> chunks;
  test::ToyRecording(std::make_unique<test::ChunkList>(chunks), {.last_tick = hour}).play_to(hour);
  const std::string path = scratch.write("hour.mreplay", test::joined(chunks));
  const test::ToyGame game;

  Reader straight_reader = must(Reader::open(path));
  SimulatedPlayer straight = must(SimulatedPlayer::open(straight_reader, game));
  std::vector<Checksum> checksums{straight.state().simulation().checksum()};
  while (must(straight.step()) != nullptr) checksums.push_back(straight.state().simulation().checksum());
  ASSERT_EQ(checksums.size(), hour + 1);

  Reader reader = must(Reader::open(path));
  SimulatedPlayer player = must(SimulatedPlayer::open(reader, game));
  Reader track_reader = must(Reader::open(path));
  TrackPlayer track = must(TrackPlayer::open(track_reader, game));
  for (std::uint64_t seek = 0; seek < 50; ++seek) {
    const auto tick = read_little_endian<Tick>(test::noise(sizeof(Tick), seek)) % hour;
    SCOPED_TRACE(tick);
    const std::uint64_t before = player.ticks_simulated();
    must(player.seek(tick));
    EXPECT_EQ(player.state().simulation().checksum(), checksums[tick]);
    EXPECT_LE(player.ticks_simulated() - before, tick % 600);
    must(track.seek(tick));
    EXPECT_EQ(track.tick(), tick - tick % 15);
    EXPECT_EQ(track.view().checksum(), checksums[track.tick()]);
  }
}

class ShortSeeking : public test::ShortReplay {};

TEST_F(ShortSeeking, ASimulationGoesOnFromWhereItIsIfThatIsNearest) {
  Reader reader = must(open(whole));
  SimulatedPlayer player = must(SimulatedPlayer::open(reader, game));
  for (const auto& [tick, simulated] : {std::pair{25U, 5U}, {27U, 7U}, {26U, 13U}, {0U, 13U}, {40U, 33U}}) {
    must(player.seek(tick));
    EXPECT_EQ(player.state().simulation().checksum(), match.checksum_at(tick));
    EXPECT_EQ(player.ticks_simulated(), simulated);
    EXPECT_EQ(player.state().ledger().ending.has_value(), tick == last_tick);
    EXPECT_EQ(reader.ending().has_value(), tick == last_tick);
  }
  EXPECT_EQ(error_of(player.seek(41)), "the replay ends at tick 40, before tick 41");
  must(player.seek(3));
  EXPECT_FALSE(reader.ending());
}

TEST_F(ShortSeeking, ASimulationThatHasFailedCanSeekElsewhere) {
  chunks[frames_1] = test::rewritten<v1::ReplayFrames>(
      chunks[frames_1], [](auto& body) { body.mutable_frames(4)->clear_orders(); });
  Reader reader = must(open(test::joined(chunks)));
  SimulatedPlayer player = must(SimulatedPlayer::open(reader, game));
  EXPECT_THAT(error_of(player.seek(10)), HasSubstr("at tick 5 the frame has"));
  EXPECT_THAT(error_of(player.seek(5)), HasSubstr("at tick 5 the frame has"));
  must(player.seek(30));
  EXPECT_EQ(player.state().simulation().checksum(), match.checksum_at(30));
}

TEST_F(ShortSeeking, TheTrackPlaysAndSeeksUnderOtherRules) {
  const test::ToyGame later({.version = 2});
  Reader reader = must(open(whole));
  EXPECT_THAT(error_of(SimulatedPlayer::open(reader, later)), HasSubstr("rules version"));
  TrackPlayer track = must(TrackPlayer::open(reader, later));
  must(track.seek(17));
  std::vector<Tick> ticks;
  do {
    ticks.push_back(track.tick());
    EXPECT_EQ(track.view().checksum(), match.checksum_at(track.tick()));
  } while (must(track.step()) != nullptr);
  EXPECT_THAT(ticks, testing::ElementsAre(15, 20, 35, 40));
  must(track.seek(14));
  EXPECT_EQ(track.tick(), 0);
  EXPECT_EQ(error_of(track.seek(41)), "the replay ends at tick 40, before tick 41");
}

TEST_F(ShortSeeking, TheTrackStartsAfreshFromEveryKeyframe) {
  const auto shift = [](Bytes& records) { ++records[sizeof(Tick)]; };
  // As after a recovery: the keyframe is not what the updates before it gave, and those after it build on it.
  chunks[checkpoint_20] += test::rewritten<v1::Snapshot>(chunks[checkpoint_20], [&](auto& body) {
    shift(*body.mutable_keyframe()->mutable_view());
    body.mutable_keyframe()->set_checksum(body.keyframe().checksum() + 1);
  });
  chunks[frames_21] = test::rewritten<v1::ReplayFrames>(
      chunks[frames_21], [](auto& body) { body.mutable_track()->set_checksum(body.track().checksum() + 1); });
  Reader reader = must(open(test::joined(chunks)));
  TrackPlayer track = must(TrackPlayer::open(reader, game));
  while (track.tick() < 35) must(track.step());
  must(track.seek(35));
  EXPECT_EQ(raw(track.view().checksum()), raw(match.checksum_at(35)) + 1);
  EXPECT_THAT(error_of(track.step()), HasSubstr("at tick 40 the record track has"));
}

TEST_F(ShortSeeking, TheTickOfADamagedCheckpointIsReachedFromTheOneBefore) {
  chunks[checkpoint_20].back() ^= 1;
  Reader reader = must(open(test::joined(chunks)));
  TrackPlayer track = must(TrackPlayer::open(reader, game));
  must(track.seek(20));
  EXPECT_EQ(track.view().checksum(), match.checksum_at(20));
  EXPECT_THAT(error_of(track.seek(21)), HasSubstr("after tick 20"));
}

TEST_F(ShortSeeking, DamageIsReportedWhereItIsMet) {
  chunks[frames_16][0] ^= 1;
  Reader reader = must(open(test::joined(chunks)));
  EXPECT_THAT(error_of(must(TrackPlayer::open(reader, game)).seek(30)), HasSubstr("after tick 15"));
  Reader bare = must(open(chunks[header]));
  EXPECT_THAT(error_of(TrackPlayer::open(bare, game)), HasSubstr("before its first checkpoint"));
}

}  // namespace
}  // namespace muster::replay

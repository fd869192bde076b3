#include "replay/recovery.hpp"

#include <gmock/gmock.h>

#include "replay/file_sink.hpp"
#include "replay/verify.hpp"
#include "tests/replay/toy_replay.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/results.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Tick> checkpoint_ticks(const Remains& remains) {
  std::vector<Tick> ticks;
  ticks.reserve(remains.checkpoints.size());
  for (const v1::Snapshot& checkpoint : remains.checkpoints) ticks.push_back(checkpoint.tick());
  return ticks;
}

Tick last_tick_of(const Remains& remains) {
  return remains.checkpoints.front().tick() + static_cast<Tick>(remains.frames.size());
}

class Recovery : public test::ShortReplay {};

TEST_F(Recovery, RemainsBeginAtTheLastCheckpointThatIsFarEnoughBack) {
  const std::string path = write(whole.substr(0, end_of(frames_21)));
  for (const Tick ticks : {0U, 15U}) {
    const Remains remains = must(read_remains(path, ticks));
    EXPECT_THAT(checkpoint_ticks(remains), ElementsAre(20));
    ASSERT_EQ(remains.frames.size(), 15);
    EXPECT_EQ(Checksum{remains.frames.front().checksum()}, match.checksum_at(21));
    EXPECT_FALSE(remains.ending);
  }
  for (const Tick ticks : {16U, 1000U}) {
    const Remains remains = must(read_remains(path, ticks));
    EXPECT_THAT(checkpoint_ticks(remains), ElementsAre(0, 20));
    EXPECT_EQ(remains.frames.size(), 35);
  }
  EXPECT_TRUE(must(read_remains(write(whole), 0)).ending);
}

TEST_F(Recovery, ACutWithZerosOrGarbageAfterItLeavesTheSoundChunks) {
  for (std::size_t size = end_of(checkpoint_0); size < whole.size(); ++size) {
    for (Bytes tail : {Bytes(), Bytes(4096, '\0'), test::noise(500, size)}) {
      // Or it might complete the chunk.
      if (!tail.empty() && tail[0] == whole[size]) tail[0] ^= 1;
      const Remains remains = must(read_remains(write(whole.substr(0, size) + tail), 0));
      std::size_t sound = frames_36;
      while (end_of(sound) > size) --sound;
      EXPECT_EQ(remains.sound_bytes, end_of(sound)) << size;
      EXPECT_EQ(last_tick_of(remains), last_tick_within(size)) << size;
    }
  }
}

TEST_F(Recovery, WithoutACheckpointThereIsNothingToResume) {
  EXPECT_THAT(error_of(read_remains(write(chunks[header]), 0)), HasSubstr("before its first checkpoint"));
}

TEST_F(Recovery, AMatchThatDiesAgainAndAgainLeavesOneReplayThatVerifies) {
  const std::string path = scratch.path("crashing.mreplay");
  test::ToyRecording crashing(must(create_file(path)), {.checkpoint_every = 60, .last_tick = 200});
  for (const auto& [death, logged] : {std::pair{7U, 0U}, {50U, 45U}, {61U, 60U}, {140U, 135U}}) {
    crashing.play_to(death);
    scratch.write("crashing.mreplay", scratch.read("crashing.mreplay") + test::noise(10'000));
    const Remains remains = must(read_remains(path, 100));
    ASSERT_EQ(last_tick_of(remains), logged);
    crashing.resume(logged, must(reopen_file(path, remains.sound_bytes)));
    EXPECT_EQ(crashing.writer().durable_tick(), logged);
  }
  crashing.play_to(200);

  Reader reader = must(Reader::open(path));
  const Verification verification = must(verify(reader, game));
  EXPECT_TRUE(verification.agrees) << verification.disagreement;
  EXPECT_EQ(verification.checksum, crashing.checksum_at(200));
  EXPECT_EQ(reader.offset(), std::filesystem::file_size(path));
  EXPECT_THAT(checkpoint_ticks(must(read_remains(path, 1000))), ElementsAre(0, 0, 45, 60, 60, 120, 135, 180));
}

TEST_F(Recovery, AnUnplayableReplayIsClosedOnceAndIsThenComplete) {
  const std::string path = write(whole.substr(0, end_of(frames_21) + 30));
  must(close_unplayable(path, must(read_remains(path, 0)).sound_bytes));
  const Bytes closed = scratch.read("match.mreplay");
  const Remains remains = must(read_remains(path, 0));
  EXPECT_EQ(remains.ending.value().reason(), v1::Ending::REASON_NOT_RESUMABLE);
  must(close_unplayable(path, remains.sound_bytes));
  EXPECT_EQ(scratch.read("match.mreplay"), closed);

  Reader reader = must(Reader::open(path));
  EXPECT_TRUE(must(verify(reader, game)).agrees);
  EXPECT_EQ(reader.tick(), 35);
  EXPECT_TRUE(reader.ending());
}

TEST_F(Recovery, AFileThatHasChangedIsNotBuiltOn) {
  EXPECT_THAT(error_of(reopen_file(write(whole), whole.size() + 1)), HasSubstr("has shrunk"));
  EXPECT_THAT(error_of(reopen_file(scratch.path("absent"), 0)), HasSubstr("No such file"));
  EXPECT_THAT(error_of(close_unplayable(write(whole), whole.size() - 1)), HasSubstr("no chunk"));
}

}  // namespace
}  // namespace muster::replay

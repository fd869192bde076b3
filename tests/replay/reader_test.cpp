#include "replay/reader.hpp"

#include <gmock/gmock.h>

#include "replay/file_sink.hpp"
#include "replay/track_player.hpp"
#include "replay/verify.hpp"
#include "tests/replay/toy_replay.hpp"
#include "tests/support/results.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::joined;
using test::must;
using testing::HasSubstr;

class ReplayFile : public test::ShortReplay {
 protected:
  Result<Verification> verified(BytesView bytes) const {
    return open(bytes).and_then([&](Reader reader) { return verify(reader, game); });
  }

  std::string error_with(Chunk chunk, const Bytes& replacement) const {
    std::vector<Bytes> changed = chunks;
    changed[chunk] = replacement;
    return error_of(verified(joined(changed)));
  }
};

// Each would be a message of about a hundred bytes.
TEST_F(ReplayFile, RefusesAChunkOfMillionsOfEmptyFrames) {
  constexpr Tick count = 2'000'000;
  v1::ReplayFrames body;
  body.mutable_track()->set_tick(count);
  Bytes bytes = body.SerializeAsString();
  for (Tick frame = 0; frame < count; ++frame) bytes.append("\x0a\x00", 2);
  EXPECT_THAT(error_with(frames_1, must(make_chunk(ChunkKind::frames, 1, bytes))),
              HasSubstr("does not parse"));
}

TEST_F(ReplayFile, GivesBackEveryFrameAndTheEnding) {
  Reader reader = must(open(whole));
  for (const v1::Frame& written : match.frames()) {
    EXPECT_FALSE(reader.ending());
    const v1::Frame* read = must(reader.next_frame());
    ASSERT_NE(read, nullptr);
    EXPECT_EQ(read->SerializeAsString(), written.SerializeAsString());
  }
  EXPECT_EQ(must(reader.next_frame()), nullptr);
  EXPECT_EQ(reader.ending().value().reason(), v1::Ending::REASON_TICK_LIMIT);
}

TEST_F(ReplayFile, HasAnUpdateForEachChunkAndNoCheckpointAfterTheEnding) {
  Reader reader = must(open(whole));
  std::vector<Tick> updates;
  std::vector<Tick> checkpoints;
  for (Entry entry = must(reader.next()); !entry.is_end(); entry = must(reader.next())) {
    if (entry.update) updates.push_back(entry.update->tick());
    if (entry.checkpoint) checkpoints.push_back(entry.checkpoint->keyframe().tick());
  }
  EXPECT_THAT(updates, testing::ElementsAre(15, 20, 35, 40));
  EXPECT_THAT(checkpoints, testing::ElementsAre(0, 20));
  EXPECT_EQ(reader.offset(), whole.size());
}

TEST_F(ReplayFile, CutAtAnyByteItPlaysToItsLastWholeChunkAndIsIncomplete) {
  for (std::size_t size = 0; size < end_of(header); ++size)
    EXPECT_THAT(error_of(open(whole.substr(0, size))), HasSubstr(size == 0 ? "is empty" : "cut short"))
        << size;
  for (std::size_t size = end_of(header); size < whole.size(); ++size) {
    SCOPED_TRACE(size);
    Reader reader = must(open(whole.substr(0, size)));
    const Verification verification = must(verify(reader, game));
    EXPECT_EQ(verification.tick, last_tick_within(size));
    EXPECT_TRUE(verification.agrees);
    EXPECT_FALSE(reader.ending());
    if (size < end_of(checkpoint_0)) continue;
    TrackPlayer track = must(TrackPlayer::open(reader, game));
    must(track.seek(verification.tick));
    EXPECT_EQ(track.view().checksum(), verification.checksum);
  }
}

TEST_F(ReplayFile, AChangedByteAnywhereIsNoticed) {
  for (std::size_t at = 0; at < whole.size(); ++at) {
    Bytes changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    const char* const expected = at < replay_container.preamble_bytes() ? "replay" : "is damaged at byte";
    EXPECT_THAT(error_of(verified(changed)), HasSubstr(expected)) << at;
  }
}

TEST_F(ReplayFile, ChunksOfUnknownKindsArePassedOver) {
  const Bytes unknown = must(make_chunk(ChunkKind{99}, 700, "from a later release"));
  for (Bytes& chunk : chunks) chunk += unknown;
  Reader reader = must(open(joined(chunks)));
  const Verification verification = must(verify(reader, game));
  EXPECT_TRUE(verification.agrees);
  EXPECT_EQ(verification.tick, last_tick);
  EXPECT_EQ(reader.checkpoint_before(25), 20);
}

TEST_F(ReplayFile, MissingAndRepeatedChunksAreDamage) {
  EXPECT_THAT(error_with(frames_1, ""), HasSubstr("after tick 0: frames are missing"));
  EXPECT_THAT(error_with(frames_16, ""), HasSubstr("after tick 15: frames are missing before a checkpoint"));
  EXPECT_THAT(error_with(frames_16, chunks[frames_1]), HasSubstr("out of order"));
  EXPECT_THAT(error_with(frames_36, must(make_chunk(ChunkKind::closing, 40, ""))), HasSubstr("the closing"));
  EXPECT_THAT(error_with(header, replay_container.preamble()), HasSubstr("does not begin with a header"));
}

TEST_F(ReplayFile, MalformedChunksAreDamage) {
  const auto error_after = [&](const std::function<void(v1::ReplayFrames&)>& change) {
    return error_with(frames_1, test::rewritten(chunks[frames_1], change));
  };
  EXPECT_THAT(error_after([](auto& body) { body.clear_frames(); }), HasSubstr("no frames"));
  EXPECT_THAT(error_after([](auto& body) { body.clear_track(); }), HasSubstr("out of step"));
  EXPECT_THAT(error_after([](auto& body) { body.mutable_frames(3)->mutable_ending(); }),
              HasSubstr("follow the ending"));
  EXPECT_THAT(error_with(frames_1, must(make_chunk(ChunkKind::frames, 1, "\xFF"))),
              HasSubstr("does not parse"));
  EXPECT_THAT(error_with(checkpoint_20, must(make_chunk(ChunkKind::checkpoint, 20, ""))),
              HasSubstr("not of the tick"));
}

TEST_F(ReplayFile, OtherFilesAndLaterFormatsAreNamedAsSuch) {
  EXPECT_THAT(error_of(open("format: 1\n")), HasSubstr("is not a Muster replay"));
  EXPECT_THAT(error_of(open(desync_container.preamble())), HasSubstr("is not a Muster replay"));
  EXPECT_THAT(error_of(Reader::open(scratch.path("absent"))), HasSubstr("No such file"));
  EXPECT_THAT(error_of(Reader::open(scratch.path())), HasSubstr("Is a directory"));
  whole[replay_container.magic.size()] = 2;
  EXPECT_THAT(error_of(open(whole)), HasSubstr("replay format 2"));
}

TEST(ReplayReader, FollowsAFileThatIsStillBeingWritten) {
  const test::ScratchDirectory scratch;
  test::ToyRecording match(must(create_file(scratch.path("live"))), {.checkpoint_every = 30});
  Reader reader = must(Reader::open(scratch.path("live")));
  EXPECT_EQ(must(reader.next_frame()), nullptr);
  EXPECT_EQ(reader.checkpoint_before(100), 0);
  match.play_to(70);
  EXPECT_NE(must(reader.next_frame()), nullptr);
  EXPECT_EQ(reader.checkpoint_before(100), 60);
}

TEST(ReplayWriter, ATickIsDurableOnceItsBytesAreSynced) {
  std::vector<Bytes> chunks;
  test::ToyRecording match(std::make_unique<test::ChunkList>(chunks),
                           {.checkpoint_every = 50, .last_tick = 77});
  for (const auto& [played, durable] : {std::pair{49U, 0U}, {50U, 50U}, {76U, 50U}, {77U, 77U}}) {
    match.play_to(played);
    EXPECT_EQ(match.writer().durable_tick(), durable);
  }
}

}  // namespace
}  // namespace muster::replay

#include "replay/reader.hpp"

#include <gmock/gmock.h>

#include "protocol/text.hpp"
#include "replay/verify.hpp"
#include "server/match.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/results.hpp"
#include "tests/support/scratch_directory.hpp"
#include "tests/support/toy_game.hpp"

namespace muster::replay {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

constexpr Tick match_ticks = 40;

class ChunkList final : public Sink {
 public:
  explicit ChunkList(std::vector<Bytes>& chunks) : chunks_(chunks) {}

  Result<> append(Bytes bytes) override {
    chunks_.push_back(std::move(bytes));
    return {};
  }
  Result<> finish() override { return {}; }

 private:
  std::vector<Bytes>& chunks_;
};

class ReplayFile : public testing::Test {
 protected:
  void SetUp() override {
    const auto record = [this](const v1::ReplayHeader& header) {
      return std::make_unique<Writer>(std::make_unique<ChunkList>(chunks), header);
    };
    const auto match = must(
        server::Match::start(game, must(game.prepare(test::seats({"toy", "toy"}))), match_ticks, record));
    while (frames.size() < match_ticks) frames.push_back(match->step({}).frame);
    ASSERT_EQ(chunks.size(), 4) << "the header, and frames from ticks 1, 16 and 31";
    whole = chunks[0] + chunks[1] + chunks[2] + chunks[3];
  }

  Result<Reader> open(BytesView bytes) const { return Reader::open(scratch.write("match.mreplay", bytes)); }

  Result<Verification> verified(BytesView bytes, std::optional<Tick> to_tick = {}) const {
    return open(bytes).and_then([&](Reader reader) { return verify(reader, game, to_tick); });
  }

  test::ScratchDirectory scratch;
  test::ToyGame game;
  std::vector<Bytes> chunks;
  std::vector<v1::Frame> frames;
  Bytes whole;
};

TEST_F(ReplayFile, GivesBackEveryFrameAndTheEnding) {
  Reader reader = must(open(whole));
  for (const v1::Frame& written : frames) {
    EXPECT_FALSE(reader.ending());
    const v1::Frame* read = must(reader.next_frame());
    ASSERT_NE(read, nullptr);
    EXPECT_EQ(read->SerializeAsString(), written.SerializeAsString());
  }
  EXPECT_EQ(must(reader.next_frame()), nullptr);
  EXPECT_EQ(reader.ending().value().reason(), v1::Ending::REASON_TICK_LIMIT);
}

TEST_F(ReplayFile, CutAtAnyByteItHoldsItsWholeChunks) {
  const std::size_t header_end = chunks[0].size();
  for (std::size_t size = 0; size < header_end; ++size) {
    EXPECT_THAT(error_of(open(whole.substr(0, size))), HasSubstr(size == 0 ? "is empty" : "cut short"))
        << size;
  }
  for (std::size_t size = header_end; size < whole.size(); ++size) {
    const Tick expected = (size >= header_end + chunks[1].size() ? 15U : 0U) +
                          (size >= whole.size() - chunks[3].size() ? 15U : 0U);
    const Verification verification = must(verified(whole.substr(0, size)));
    EXPECT_EQ(verification.tick, expected) << size;
    EXPECT_TRUE(verification.agrees) << size;
  }
}

TEST_F(ReplayFile, AChangedByteAnywhereIsNoticed) {
  for (std::size_t at = 0; at < whole.size(); ++at) {
    Bytes changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    const char* const expected = at < preamble_bytes ? "replay" : "is damaged at byte";
    EXPECT_THAT(error_of(verified(changed)), HasSubstr(expected)) << at;
  }
}

TEST_F(ReplayFile, ChunksOfUnknownKindsArePassedOver) {
  const Bytes unknown = make_chunk(ChunkKind{99}, 7, "from a later release");
  const Verification verification =
      must(verified(chunks[0] + unknown + chunks[1] + unknown + chunks[2] + chunks[3]));
  EXPECT_TRUE(verification.agrees);
  EXPECT_EQ(verification.tick, match_ticks);
}

TEST_F(ReplayFile, MissingRepeatedAndMalformedChunksAreDamage) {
  EXPECT_THAT(error_of(verified(chunks[0] + chunks[1] + chunks[3])),
              HasSubstr("after tick 15: frames are missing"));
  EXPECT_THAT(error_of(verified(chunks[0] + chunks[1] + chunks[1])), HasSubstr("out of order"));
  EXPECT_THAT(error_of(verified(chunks[0] + make_chunk(ChunkKind::frames, 1, "\xFF"))),
              HasSubstr("do not parse"));
  EXPECT_THAT(error_of(open(preamble() + make_chunk(ChunkKind::header, 0, "\xFF"))),
              HasSubstr("does not parse"));
}

TEST_F(ReplayFile, OtherFilesAndLaterFormatsAreNamedAsSuch) {
  EXPECT_THAT(error_of(open("format: 1\n")), HasSubstr("is not a Muster replay"));
  EXPECT_THAT(error_of(Reader::open(scratch.path("absent"))), HasSubstr("No such file"));
  EXPECT_THAT(error_of(Reader::open(scratch.path())), HasSubstr("Is a directory"));
  whole[magic.size()] = 2;
  EXPECT_THAT(error_of(open(whole)), HasSubstr("replay format 2"));
}

TEST_F(ReplayFile, VerifyStopsAtTheFirstWrongChecksum) {
  v1::ReplayFrames body;
  body.mutable_frames()->Add(frames.begin(), frames.end());
  body.mutable_frames(22)->set_checksum(1);
  const Verification verification =
      must(verified(chunks[0] + make_chunk(ChunkKind::frames, 1, body.SerializeAsString())));
  EXPECT_FALSE(verification.agrees);
  EXPECT_EQ(verification.tick, 23);
  EXPECT_EQ(raw(verification.checksum), frames[22].checksum());
}

TEST_F(ReplayFile, VerifyStopsAtTheTickAskedForIfThereIsOne) {
  EXPECT_EQ(must(verified(whole, 0)).tick, 0);
  EXPECT_EQ(raw(must(verified(whole, 20)).checksum), frames[19].checksum());
  EXPECT_EQ(error_of(verified(whole, 41)), "the replay ends at tick 40, before tick 41");
}

// The fixture stands for every file that people have kept. Never write it anew to make this pass.
TEST(ReplayFormat, FormatOneStaysReadable) {
  Reader reader = must(Reader::open(test::fixture("format-1.mreplay")));
  const Verification verification = must(verify(reader, test::ToyGame()));
  EXPECT_TRUE(verification.agrees);
  EXPECT_EQ(verification.tick, 40);
  EXPECT_EQ(to_hex(verification.checksum), "1efecdcba1526d62");
  EXPECT_EQ(reader.header().launch().settings().seats(1).player(), "toy");
  EXPECT_EQ(reader.ending().value().reason(), v1::Ending::REASON_TICK_LIMIT);
}

}  // namespace
}  // namespace muster::replay

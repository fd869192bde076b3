// The fixtures stand for every file that people have kept. Never write one anew to make a test pass.
#include <gmock/gmock.h>

#include "protocol/text.hpp"
#include "replay/track_player.hpp"
#include "replay/verify.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/results.hpp"
#include "tests/support/toy_game.hpp"

namespace muster::replay {
namespace {

using test::must;

// It was resumed at tick 20 and closed at tick 35, so it has every kind of chunk.
TEST(ReplayFormat, FormatOneVerifiesAndSeeks) {
  const test::ToyGame game;
  Reader reader = must(Reader::open(test::fixture("format-1.mreplay")));
  const Verification verification = must(verify(reader, game));
  EXPECT_TRUE(verification.agrees);
  EXPECT_EQ(verification.tick, 35);
  EXPECT_EQ(to_hex(verification.checksum), "5e4e0138bd64de1c");
  EXPECT_EQ(reader.header().launch().settings().seats(1).player(), "toy");
  EXPECT_EQ(reader.ending().value().reason(), v1::Ending::REASON_NOT_RESUMABLE);

  TrackPlayer track = must(TrackPlayer::open(reader, game));
  must(track.seek(35));
  EXPECT_EQ(track.view().checksum(), verification.checksum);
}

}  // namespace
}  // namespace muster::replay

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <gtest/gtest.h>

#include "replay/reader.hpp"
#include "replay/writer.hpp"
#include "tests/support/scratch_directory.hpp"
#include "tests/support/toy_game.hpp"

namespace muster::test {

// Keeps each append apart. The first holds the preamble and the header, and the others a chunk each.
class ChunkList final : public replay::Sink {
 public:
  explicit ChunkList(std::vector<Bytes>& chunks) : chunks_(chunks) {}

  Result<> append(Bytes bytes) override;
  Result<> sync() override;
  std::uint64_t durable_bytes() const override { return durable_; }

 private:
  std::vector<Bytes>& chunks_;
  std::uint64_t appended_ = 0;
  std::uint64_t durable_ = 0;
};

Bytes joined(const std::vector<Bytes>& chunks);

// Plays a toy match of two seats into a replay, as a server would.
class ToyRecording {
 public:
  struct Plan {
    Tick checkpoint_every = 600;
    std::optional<Tick> last_tick{};
    ToyRules rules{};
    std::uint64_t seed = 0;
  };

  ToyRecording(std::unique_ptr<replay::Sink> sink, Plan plan);

  void play_to(Tick tick);
  // In the next frame, from seat 0.
  void give_extra_order(Bytes payload) { extra_order_ = std::move(payload); }
  void checkpoint() { writer_->checkpoint(state_.snapshot()); }
  // As a restarted server does: back to that tick, and on with a new writer.
  void resume(Tick tick, std::unique_ptr<replay::Sink> sink);

  replay::Writer& writer() { return *writer_; }
  Checksum checksum_at(Tick tick) const { return Checksum{history_.at(tick).checksum()}; }
  const std::vector<v1::Frame>& frames() const { return frames_; }

 private:
  v1::Frame next_frame();

  Plan plan_;
  ToyGame game_;
  v1::Launch launch_;
  protocol::MatchState state_;
  std::optional<replay::Writer> writer_;
  std::optional<Bytes> extra_order_;
  std::vector<v1::Frame> frames_;
  std::vector<v1::Snapshot> history_;
};

// The chunk with its message changed, and its hashes made good.
template <class Message>
Bytes rewritten(BytesView chunk, const std::function<void(Message&)>& change);

// A whole match of 40 ticks.
class ShortReplay : public testing::Test {
 public:
  enum Chunk : std::size_t { header, checkpoint_0, frames_1, frames_16, checkpoint_20, frames_21, frames_36 };
  static constexpr Tick last_tick = 40;

  ShortReplay();

  Result<replay::Reader> open(BytesView bytes) const { return replay::Reader::open(write(bytes)); }
  std::string write(BytesView bytes) const { return scratch.write("match.mreplay", bytes); }
  // The size of the file up to the end of that chunk.
  std::size_t end_of(std::size_t chunk) const;
  // The last tick in the whole chunks of that many bytes.
  Tick last_tick_within(std::size_t bytes) const;

  ScratchDirectory scratch;
  ToyGame game;
  std::vector<Bytes> chunks;
  ToyRecording match;
  Bytes whole;
};

}  // namespace muster::test

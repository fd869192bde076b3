#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "protocol/match_state.hpp"

namespace muster::server {

// A relayed match's frames as items of the feed, as far back as a budget allows. All but the newest are
// packed.
class FrameLog {
 public:
  struct Stretch {
    // Valid until the log is next used.
    BytesView items;
    Tick through = 0;
  };

  explicit FrameLog(const v1::MatchSettings& settings) : ledger_(settings), blocks_{{0, ledger_}} {}

  Result<> append(const v1::Frame& frame);
  // Forgets the oldest frames.
  void trim_to(std::size_t max_bytes);

  // A follower can go on from any tick between these two.
  Tick first_tick() const { return blocks_.front().after; }
  Tick last_tick() const { return blocks_.back().through(); }
  bool holds(Tick tick) const { return tick >= first_tick() && tick <= last_tick(); }

  // Some of the frames that follow a tick that it holds, and at least one.
  Stretch read(Tick after, Tick at_most_through);
  // All that a snapshot of the tick has beside its state.
  v1::Snapshot ledger_at(Tick tick);

 private:
  struct Block {
    Tick after = 0;
    protocol::Ledger ledger;  // Of that tick.
    Bytes items{};            // Packed, but for the last block's.
    std::vector<std::uint32_t> ends{};

    Tick through() const { return after + static_cast<Tick>(ends.size()); }
    std::size_t cost() const;
  };

  const Block& block_after(Tick tick) const;
  BytesView items_of(const Block& block);

  protocol::Ledger ledger_;
  std::deque<Block> blocks_;
  std::size_t packed_bytes_ = 0;
  // Followers tend to be at one place.
  std::optional<Tick> unpacked_after_;
  Bytes unpacked_;
};

}  // namespace muster::server

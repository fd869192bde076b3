#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/bulk.hpp"
#include "protocol/match_state.hpp"

namespace muster::server {

using SharedFrame = std::shared_ptr<const v1::Frame>;

struct Checkpoint {
  Tick tick = 0;
  protocol::PackedBulk snapshot;

  static Checkpoint of(v1::Snapshot snapshot);
};

// A checkpoint and the frames that follow it. Nothing in it changes, so any thread may have it.
struct Excerpt {
  Checkpoint checkpoint;
  std::vector<SharedFrame> frames;

  // The state after the last frame.
  Result<protocol::MatchState> rebuild(const protocol::Game& game, const v1::Launch& launch) const;
};

Tick ticks_in(std::uint32_t seconds, const v1::Launch& launch);
Tick watcher_delay_ticks(const v1::Launch& launch);

// A match's recent past, from which any of its states can be built again: for watchers who are kept behind,
// and for the report of a desync that a client noticed late.
class History {
 public:
  explicit History(Tick ticks_to_keep) : ticks_to_keep_(ticks_to_keep) {}

  // Fills an empty history from a replay. The frames are all those after the first checkpoint.
  void restore(std::vector<v1::Snapshot> checkpoints, std::vector<v1::Frame> frames);
  // The first of all is a checkpoint. A later one is of the last frame's tick.
  void add(Checkpoint checkpoint);
  void add(SharedFrame frame) { frames_.push_back(std::move(frame)); }

  Tick last_tick() const { return first_tick() + static_cast<Tick>(frames_.size()); }
  bool holds(Tick tick) const { return !checkpoints_.empty() && tick >= first_tick() && tick <= last_tick(); }
  // These are for ticks that it holds.
  Excerpt excerpt_to(Tick tick) const;
  std::vector<SharedFrame> frames_between(Tick after, Tick through) const;

 private:
  Tick first_tick() const { return checkpoints_.empty() ? 0 : checkpoints_.front().tick; }

  Tick ticks_to_keep_;
  std::deque<Checkpoint> checkpoints_;
  std::deque<SharedFrame> frames_;  // All those after the first checkpoint.
};

}  // namespace muster::server

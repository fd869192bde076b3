#pragma once

#include <memory>

#include "protocol/match_state.hpp"

namespace muster::protocol {

// One viewpoint's updates, from the tick on which it is made. It reads the state, and must not outlive it.
class RecordTrack {
 public:
  RecordTrack(const MatchState& state, Viewpoint viewpoint, BytesView secret = {});

  // After every tick.
  void observe() {
    if (recorder_) recorder_->observe();
  }
  v1::Update take_update();

  // These are as of the last update.
  v1::Keyframe keyframe() const;
  // All that a follower of records needs to begin.
  v1::Snapshot snapshot() const;

 private:
  Ledger visible_ledger() const;

  const MatchState& state_;
  Viewpoint viewpoint_;
  // Null for a game without records, whose updates hold only a tick.
  std::unique_ptr<ViewRecorder> recorder_;
  Tick tick_;
  Ledger told_;
};

}  // namespace muster::protocol

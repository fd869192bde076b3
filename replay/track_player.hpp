#pragma once

#include "replay/checked_view.hpp"
#include "replay/reader.hpp"

namespace muster::replay {

// Plays a replay's record track. It simulates nothing, so the rules version does not matter. It moves the
// reader, and must not outlive it.
class TrackPlayer {
 public:
  // At tick 0.
  static Result<TrackPlayer> open(Reader& reader, const protocol::Game& game);

  // To the last update at or before the tick, in either direction. It also mends a player that has failed.
  Result<> seek(Tick tick);
  // To the next update, whose events the view then holds. Null at the end; valid until the player next moves.
  Result<const v1::Update*> step();

  Tick tick() const { return view_.tick(); }
  const protocol::View& view() const { return view_.view(); }

 private:
  TrackPlayer(Reader& reader, const protocol::Game& game) : reader_(&reader), view_(game) {}
  Result<const v1::Update*> step_no_further_than(Tick tick);

  Reader* reader_;
  CheckedView view_;
};

}  // namespace muster::replay

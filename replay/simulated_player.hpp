#pragma once

#include "protocol/match_state.hpp"
#include "replay/reader.hpp"

namespace muster::replay {

// Whether this game computes what the one that played the launch did.
bool can_simulate(const protocol::Game& game, const v1::Launch& launch);

// Plays a replay by simulating its frames, and fails at a checksum that differs. It moves the reader, and
// must not outlive it.
class SimulatedPlayer {
 public:
  // At tick 0. If the reader has moved, seek() first.
  static Result<SimulatedPlayer> open(Reader& reader, const protocol::Game& game);

  // In either direction, from the nearest checkpoint or from here. It also mends a player that has failed.
  Result<> seek(Tick tick);
  // The frame that it has applied. Null at the end; valid until the player next moves.
  Result<const v1::Frame*> step();

  const protocol::MatchState& state() const { return state_; }
  std::uint64_t ticks_simulated() const { return ticks_simulated_; }

 private:
  SimulatedPlayer(Reader& reader, protocol::MatchState state) : reader_(&reader), state_(std::move(state)) {}
  bool can_go_on_to(Tick tick);

  Reader* reader_;
  protocol::MatchState state_;
  bool in_step_ = true;
  std::uint64_t ticks_simulated_ = 0;
};

}  // namespace muster::replay

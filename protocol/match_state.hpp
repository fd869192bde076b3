#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "protocol/game.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::protocol {

// What frames say of a match beside the game's own state.
struct Ledger {
  std::vector<OrderSequence> last_orders;
  std::vector<v1::Presence> presence;
  std::optional<v1::Ending> ending{};
  // For each seat, if the game sends input every tick. An empty one is none.
  std::vector<Bytes> last_inputs{};

  explicit Ledger(std::size_t seats) : last_orders(seats), presence(seats) {}
  explicit Ledger(const v1::MatchSettings& settings);

  // These fail at a seat that the match lacks, and at an order out of sequence.
  Result<> load(const v1::Snapshot& snapshot);
  Result<> note(const v1::Frame& frame);
  Result<> note(const v1::Update& update);
  void write_to(v1::Snapshot& snapshot) const;
  // What the game is shown of the frame that was noted last: the orders that are not voided, or else each
  // seat's last input. They point into the frame or the ledger.
  std::vector<OrderView> orders_for_game(const v1::Frame& frame) const;
};

// A simulation with its ledger: all that a snapshot holds and that frames change. The server's match, a
// replay that is played back, and the past that delayed watchers follow are each one of these.
class MatchState {
 public:
  static Result<MatchState> launch(const Game& game, const v1::Launch& launch);

  // Fails unless the state has the tick and the checksum that the snapshot gives.
  Result<> load(const v1::Snapshot& snapshot);
  // Takes the frame's word for nothing but its orders, presence and ending; compare the checksum yourself.
  Result<std::vector<DeclinedOrder>> apply(const v1::Frame& frame);
  // As apply(), but fails unless it arrives at the frame's checksum.
  Result<> follow(const v1::Frame& frame);
  // For the one who makes the frames, and learns the ending only from the step.
  void end(const v1::Ending& ending) { ledger_.ending = ending; }
  v1::Snapshot snapshot() const;

  Tick tick() const { return simulation_->tick(); }
  // To the nearest, and at least one.
  Tick ticks_in(Duration time) const;
  const Simulation& simulation() const { return *simulation_; }
  const Ledger& ledger() const { return ledger_; }
  std::uint32_t team_of(Seat seat) const { return teams_[raw(seat)]; }

 private:
  MatchState(std::unique_ptr<Simulation> simulation, const v1::Launch& launch);

  std::unique_ptr<Simulation> simulation_;
  Duration tick_length_;
  std::vector<std::uint32_t> teams_;
  Ledger ledger_;
};

}  // namespace muster::protocol

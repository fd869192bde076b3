#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/game.hpp"
#include "protocol/v1/control.pb.h"
#include "replay/writer.hpp"

namespace muster::server {

using EndReason = v1::Ending::Reason;

// Is given a header with the launch and its checksum, and starts a replay.
using Recorder = std::function<std::unique_ptr<replay::Writer>(v1::ReplayHeader)>;

struct SealedFrame {
  Tick tick = 0;
  v1::Frame frame;
  std::vector<protocol::DeclinedOrder> declined;
};

// The authoritative simulation, its computer seats and its replay. It knows no clock and no network.
class Match {
 public:
  static Result<std::unique_ptr<Match>> start(const protocol::Game& game, const v1::Launch& launch,
                                              std::optional<Tick> tick_limit, const Recorder& recorder);

  // Why the next frame will be the last, if it will. A decided match gets one more frame, which carries the
  // ending and the orders that were still on their way.
  std::optional<EndReason> due_ending() const;
  // Adds the computer seats' orders to the players', steps, and records. `cut_short` makes this the last.
  SealedFrame step(std::vector<v1::Order> player_orders, std::optional<EndReason> cut_short = {});
  v1::Snapshot snapshot(FeedId feed) const;

  const protocol::Simulation& simulation() const { return *simulation_; }
  Result<> replay_status() const { return replay_ ? replay_->status() : Result<>{}; }

 private:
  struct ComputerSeat {
    Seat seat;
    std::unique_ptr<protocol::ComputerPlayer> player;
  };

  Match() = default;

  std::unique_ptr<protocol::Simulation> simulation_;
  std::vector<ComputerSeat> computers_;
  std::vector<OrderSequence> last_orders_;
  std::optional<Tick> tick_limit_;
  std::optional<v1::Ending> ending_;
  std::unique_ptr<replay::Writer> replay_;
};

}  // namespace muster::server

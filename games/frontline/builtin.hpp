#pragma once

#include <optional>

#include "ai/autopilot.hpp"
#include "ai/builtin_player.hpp"
#include "protocol/game.hpp"

namespace muster::frontline {

// The built-in player behind the interface that the network code knows.
class Builtin final : public protocol::ComputerPlayer {
 public:
  Builtin(const sim::World& world, sim::SeatId seat, sim::Level level, ai::SharedStreamCopy& shared);
  // Without privileges, on what the briefing says whenever it is asked to think.
  Builtin(const sim::World& ground, sim::SeatId seat, sim::Level level, const ai::Briefing& briefing);

  void take_over() { player_.take_over(); }

  std::vector<Bytes> think() override;
  Bytes save() const override;
  Result<> restore(BytesView saved) override;

 private:
  const sim::World& world_;
  ai::SharedStreamCopy* shared_ = nullptr;  // Null in a human seat, which has no privileges.
  sim::Random own_stream_;
  ai::BuiltinPlayer player_;
  std::optional<ai::Autopilot> autopilot_;  // In a player's seat of a mission.
  bool silent_ = false;                     // In the seat of a side that only its mission directs.
};

}  // namespace muster::frontline

#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "ai/autopilot.hpp"
#include "ai/builtin_player.hpp"
#include "sim/world.hpp"

namespace muster::test {

// A match of built-in players as the server plays it, but of sim/ and ai/ alone.
class BareMatch {
 public:
  // Every seat must be a computer's, or a side that its mission's script runs.
  explicit BareMatch(sim::Scenario scenario);
  BareMatch(const BareMatch&) = delete;
  BareMatch& operator=(const BareMatch&) = delete;

  // Returns the checksum there.
  std::uint64_t play_to(sim::Tick tick);
  void step();
  sim::World& world() { return world_; }

 private:
  struct Seat {
    ai::BuiltinPlayer player;
    std::optional<ai::Autopilot> autopilot{};
  };

  sim::World world_;
  ai::SharedStreamCopy stream_;
  std::deque<Seat> seats_;
};

}  // namespace muster::test

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ai/view.hpp"
#include "sim/math/random.hpp"
#include "sim/order.hpp"

namespace muster::ai {

enum class Level { easy, medium, hard };

// Fights in platoons, with the orders that a player could give. It remembers nothing but its random stream,
// so it can take a seat at any tick.
class BuiltinPlayer {
 public:
  BuiltinPlayer(Level level, std::uint64_t match_seed, sim::SeatId seat);

  std::vector<sim::Order> think(const View& view);

 private:
  sim::Command command_for(std::span<const UnitSighting> platoon, std::span<const UnitSighting> enemies,
                           const sim::Map& map);

  Level level_;
  sim::Random random_;
};

}  // namespace muster::ai

#pragma once

#include <vector>

#include "ai/view.hpp"

namespace muster::ai {

// Plays a player's seat of a mission by its objectives, with ordinary orders. docs/mission-rules.md says how.
// It decides from the present alone, so it has nothing to save and can take over at any moment.
class Autopilot {
 public:
  Autopilot(const View& view, sim::Level level) : view_(view), level_(level) {}

  // Call it once a tick, or as often as the view changes.
  std::vector<sim::Order> think();

 private:
  View view_;
  sim::Level level_;
  sim::Tick last_turn_ = 0;
};

}  // namespace muster::ai

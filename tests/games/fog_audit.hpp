#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/game.hpp"
#include "sim/world.hpp"

namespace muster::test {

// Holds what a team was sent against what World::awareness says that it could know. It shares no logic with
// the recorder and knows no alias: it finds things by where they are.
class FogAudit {
 public:
  explicit FogAudit(sim::TeamId team) : team_(team) {}

  // On every tick, from that of the first keyframe. It may run ahead of the view.
  void observe(const sim::World& world);
  // After every keyframe and update. A line for each thing that the view should not hold, or lacks.
  std::vector<std::string> check(const protocol::View& view);

  struct Truth;

 private:
  sim::TeamId team_;
  std::map<Tick, std::shared_ptr<const Truth>> history_;  // From the last tick checked.
  std::vector<sim::Claim> claims_;                        // Of every structure that the team has seen.
  std::optional<std::int32_t> claim_reach_;
};

}  // namespace muster::test

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace muster::lobby {

// A normal belief about a player's strength. The defaults are a newcomer's.
struct Skill {
  double mean = 1500;
  double deviation = 500;

  std::int32_t rating() const;
};

struct Contestant {
  std::uint32_t team = 0;
  Skill skill;
};

// Weng and Lin's Bayesian update under the Plackett-Luce model, told only which team came first. No winner
// means a draw between all. Returns the new skills, in the same order.
std::vector<Skill> rate(const std::vector<Contestant>& contestants, std::optional<std::uint32_t> winner);

}  // namespace muster::lobby

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/frontline/mission/source.hpp"
#include "sim/scenario.hpp"

namespace muster::frontline::mission {

inline constexpr std::uint32_t sortie_format = 1;

struct Compiled {
  sim::Scenario scenario{};
  // What its conditions were held against.
  Situation situation{};
  // For each of the mission's roles, its place in Source::forces.
  std::vector<std::size_t> forces{};

  const sim::Mission& mission() const { return scenario.mission.value(); }
};

Result<> check_player_count(const Source& source, std::size_t players);

// A pure function, which does not trust the sortie. Of a player's seat only `computer` is read.
Result<Compiled> compile(const Source& source, const v1::Sortie& sortie,
                         std::span<const sim::SeatSetup> players, std::uint64_t seed);

}  // namespace muster::frontline::mission

#include <algorithm>
#include <array>
#include <bit>

#include "sim/battlefield.hpp"

namespace muster::sim {
namespace {

// The team with the most health on the field; none if that is shared.
TeamId strongest_team(const Battlefield& field) {
  std::array<std::int64_t, max_teams> health{};
  for (Row row = 0; row < field.state.units.size(); ++row) {
    health[index_of(field.team_of(row))] += std::max(0, field.state.units.health[row]);
  }
  const auto* const best = std::ranges::max_element(health);
  return std::ranges::count(health, *best) == 1 ? static_cast<TeamId>(best - health.data()) : TeamId::none;
}

}  // namespace

void judge_victory(Battlefield& field) {
  Globals& globals = field.state.globals;
  if (globals.phase == Phase::decided) return;

  TeamSet standing;
  for (std::size_t seat = 0; seat < field.scenario.seats.size(); ++seat) {
    if (field.state.seats.units_alive[seat] > 0) standing.add(field.scenario.seats[seat].team);
  }
  const Tick limit = field.scenario.rules.time_limit;
  if (std::popcount(standing.bits) > 1 && (limit == 0 || globals.tick < limit)) return;
  globals.phase = Phase::decided;
  globals.winner = strongest_team(field);
}

}  // namespace muster::sim

#include "sim/victory.hpp"

#include <algorithm>
#include <array>

#include "sim/lifecycle.hpp"

namespace muster::sim {
namespace {

void defeat_losers(Battlefield& field) {
  const Units& units = field.state.units;
  Seats& seats = field.state.seats;
  std::array<bool, max_seats + 1> has_commander{};
  for (Row row = 0; row < units.size(); ++row) {
    if (units.health[row] > 0 && field.type_of(row).commander)
      has_commander[index_of(units.seat[row])] = true;
  }
  bool leftovers = false;
  for (std::size_t seat = 0; seat < field.scenario.seats.size(); ++seat) {
    const bool beheaded = field.rules().victory == Victory::last_commander &&
                          seats.status[seat] == SeatStatus::led_by_commander && !has_commander[seat];
    if (beheaded || seats.units_alive[seat] == 0) seats.status[seat] = SeatStatus::defeated;
    leftovers = leftovers || (seats.status[seat] == SeatStatus::defeated && seats.units_alive[seat] > 0);
  }
  for (Row row = 0; leftovers && row < units.size(); ++row) {
    if (seats.status[index_of(units.seat[row])] == SeatStatus::defeated) destroy(field, row);
  }
}

// Of those standing, the one with the highest score; none if that is shared.
TeamId best_team(const Battlefield& field, TeamSet standing) {
  std::array<std::int64_t, max_teams> scores{};
  scores.fill(-1);
  for (std::size_t seat = 0; seat < field.scenario.seats.size(); ++seat) {
    const TeamId team = field.scenario.seats[seat].team;
    std::int64_t& score = scores[index_of(team)];
    if (standing.has(team))
      score = std::max<std::int64_t>(score, 0) + score_of(field, static_cast<SeatId>(seat));
  }
  const auto* const best = std::ranges::max_element(scores);
  return std::ranges::count(scores, *best) == 1 ? static_cast<TeamId>(best - scores.data()) : TeamId::none;
}

}  // namespace

std::int64_t score_of(const Battlefield& field, SeatId seat) {
  const Units& units = field.state.units;
  auto score = static_cast<std::int64_t>(field.state.seats.value_destroyed[index_of(seat)]);
  for (Row row = 0; row < units.size(); ++row) {
    if (units.seat[row] == seat && units.health[row] > 0 && units.work_left[row] == 0)
      score += value_of(field.type_of(row));
  }
  return score;
}

void judge_victory(Battlefield& field) {
  Globals& globals = field.state.globals;
  if (globals.phase == Phase::decided) return;
  defeat_losers(field);

  TeamSet standing;
  for (std::size_t seat = 0; seat < field.scenario.seats.size(); ++seat) {
    if (field.state.seats.status[seat] != SeatStatus::defeated) standing.add(field.scenario.seats[seat].team);
  }
  const bool at_war = std::ranges::any_of(field.fog.teams(), [&](TeamId team) {
    return standing.has(team) && field.enemies_of(team).meets(standing);
  });
  const Tick limit = field.rules().time_limit;
  if (at_war && (limit == 0 || globals.tick < limit)) return;
  globals.phase = Phase::decided;
  globals.winner = best_team(field, standing);
}

}  // namespace muster::sim

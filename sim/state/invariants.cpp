#include "sim/state/invariants.hpp"

#include <algorithm>

#include "sim/state/field_bytes.hpp"

namespace muster::sim {
namespace {

// Null if all is well.
using Fault = const char*;

// Unlike abs(), this is safe for any value.
bool at_most(Length value, Length bound) {
  return value >= -bound && value <= bound;
}

bool at_most(Vec2 value, Length bound) {
  return at_most(value.x, bound) && at_most(value.z, bound);
}

Fault check_tables(const Scenario& scenario, const State& state) {
  bool ragged = false;
  tables(state, [&](std::string_view, const auto& table) {
    std::optional<std::size_t> rows;
    columns(table, [&](std::string_view, const auto& field) {
      ragged = ragged || cells_of(field).size() != rows.value_or(cells_of(field).size());
      rows = cells_of(field).size();
    });
  });
  if (ragged) return "a table's columns differ in length";
  if (state.seats.kills.size() != scenario.seats.size()) return "the number of seats is not the match's";
  if (state.rounds.size() > max_rounds) return "there are too many rounds";
  return nullptr;
}

Fault check_globals(const State& state) {
  const Globals& globals = state.globals;
  if (globals.phase > Phase::decided) return "the phase is unknown";
  if (globals.winner != TeamId::none &&
      (globals.phase != Phase::decided || index_of(globals.winner) >= max_teams)) {
    return "the winner is no team, or the match is undecided";
  }
  if (globals.rounds_launched != globals.rounds_detonated + globals.rounds_fizzled + state.rounds.size()) {
    return "rounds launched are not those detonated, fizzled and in flight";
  }
  return nullptr;
}

Fault check_handles(const State& state) {
  std::vector<bool> taken(state.units.handle.size() + state.spare_handles.handle.size());
  for (const auto* handles : {&state.units.handle, &state.spare_handles.handle}) {
    for (const UnitHandle handle : *handles) {
      if (handle.generation() == 0 || handle.slot() >= taken.size() || taken[handle.slot()]) {
        return "the handles do not fill their slots once each";
      }
      taken[handle.slot()] = true;
    }
  }
  return nullptr;
}

Fault check_units(const Scenario& scenario, const State& state) {
  const Units& units = state.units;
  Column<std::uint32_t> alive(scenario.seats.size());
  for (Row row = 0; row < units.size(); ++row) {
    if (index_of(units.type[row]) >= scenario.rules.unit_types.size()) return "a unit's type is unknown";
    if (index_of(units.seat[row]) >= alive.size()) return "a unit's seat is unknown";
    if (units.activity[row] > Activity::attack) return "a unit's activity is unknown";
    const UnitType& type = scenario.rules[units.type[row]];
    if (units.health[row] < 1 || units.health[row] > type.health) return "a unit's health is out of range";
    if (!at_most(units.velocity[row], type.speed)) return "a unit is too fast";
    if (!scenario.map.contains(units.position[row])) return "a unit is off the map";
    if (!scenario.map.contains(units.goal[row])) return "a unit's goal is off the map";
    ++alive[index_of(units.seat[row])];
  }
  return alive == state.seats.units_alive ? nullptr : "a seat's count of units is wrong";
}

Fault check_rounds(const Scenario& scenario, const State& state) {
  const Rounds& rounds = state.rounds;
  for (Row row = 0; row < rounds.size(); ++row) {
    if (index_of(rounds.weapon[row]) >= scenario.rules.weapons.size()) return "a round's weapon is unknown";
    if (index_of(rounds.seat[row]) >= scenario.seats.size()) return "a round's seat is unknown";
    const Vec3 position = rounds.position[row];
    if (!scenario.map.contains(position.ground) || position.y < Length{} || position.y > max_altitude) {
      return "a round is off the map";
    }
    if (!at_most(rounds.velocity[row].ground, max_round_speed) ||
        !at_most(rounds.velocity[row].y, max_stray)) {
      return "a round is too fast";
    }
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> broken_invariant(const Scenario& scenario, const State& state) {
  // The other checks index the columns.
  if (const Fault fault = check_tables(scenario, state)) return fault;
  for (const Fault fault : {check_globals(state), check_handles(state), check_units(scenario, state),
                            check_rounds(scenario, state)}) {
    if (fault != nullptr) return fault;
  }
  return std::nullopt;
}

}  // namespace muster::sim

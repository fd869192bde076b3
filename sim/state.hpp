#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/ids.hpp"
#include "sim/math/angle.hpp"
#include "sim/math/length.hpp"
#include "sim/math/random.hpp"

// All that changes during a match, as tables of dense columns. The lists in columns() and tables() serve the
// checksum, snapshot, load and diff alike; a member that is missing from its list does not compile.
namespace muster::sim {

template <class Given, class Wanted>
concept MaybeConst = std::same_as<std::remove_const_t<Given>, Wanted>;

template <class T>
using Column = std::vector<T>;

enum class Activity : std::uint8_t { idle, move, attack_move, attack };
enum class Phase : std::uint8_t { playing, decided };

struct Units {
  Column<UnitHandle> handle;
  Column<UnitTypeId> type;
  Column<SeatId> seat;
  Column<Vec2> position;
  Column<Vec2> velocity;
  Column<Angle> heading;
  Column<std::int32_t> health;
  Column<Activity> activity;
  Column<Vec2> goal;
  Column<UnitHandle> target;
  Column<Tick> loaded_at;
  Column<Random> random;

  Row size() const { return static_cast<Row>(handle.size()); }
};

void columns(MaybeConst<Units> auto& table, auto&& visit) {
  auto& [handle, type, seat, position, velocity, heading, health, activity, goal, target, loaded_at, random] =
      table;
  visit("handle", handle);
  visit("type", type);
  visit("seat", seat);
  visit("position", position);
  visit("velocity", velocity);
  visit("heading", heading);
  visit("health", health);
  visit("activity", activity);
  visit("goal", goal);
  visit("target", target);
  visit("loaded_at", loaded_at);
  visit("random", random);
}

// The handles that the next units will get, last first.
struct SpareHandles {
  Column<UnitHandle> handle;
};

void columns(MaybeConst<SpareHandles> auto& table, auto&& visit) {
  auto& [handle] = table;
  visit("handle", handle);
}

struct Rounds {
  Column<WeaponId> weapon;
  Column<SeatId> seat;
  Column<Vec3> position;
  Column<Vec3> velocity;

  Row size() const { return static_cast<Row>(weapon.size()); }
};

void columns(MaybeConst<Rounds> auto& table, auto&& visit) {
  auto& [weapon, seat, position, velocity] = table;
  visit("weapon", weapon);
  visit("seat", seat);
  visit("position", position);
  visit("velocity", velocity);
}

struct Seats {
  Column<std::uint32_t> units_built;
  Column<std::uint32_t> units_alive;
  Column<std::uint32_t> kills;
};

void columns(MaybeConst<Seats> auto& table, auto&& visit) {
  auto& [units_built, units_alive, kills] = table;
  visit("units_built", units_built);
  visit("units_alive", units_alive);
  visit("kills", kills);
}

// A table of one row, held as plain values.
struct Globals {
  Tick tick = 0;
  Phase phase = Phase::playing;
  TeamId winner = TeamId::none;
  Random shared_random;
  Random weapons_random;
  std::uint64_t rounds_launched = 0;
  std::uint64_t rounds_detonated = 0;
  std::uint64_t rounds_fizzled = 0;
};

void columns(MaybeConst<Globals> auto& table, auto&& visit) {
  auto& [tick, phase, winner, shared_random, weapons_random, launched, detonated, fizzled] = table;
  visit("tick", tick);
  visit("phase", phase);
  visit("winner", winner);
  visit("shared_random", shared_random);
  visit("weapons_random", weapons_random);
  visit("rounds_launched", launched);
  visit("rounds_detonated", detonated);
  visit("rounds_fizzled", fizzled);
}

struct State {
  Globals globals;
  Seats seats;
  Units units;
  SpareHandles spare_handles;
  Rounds rounds;
};

void tables(MaybeConst<State> auto& state, auto&& visit) {
  auto& [globals, seats, units, spare_handles, rounds] = state;
  visit("globals", globals);
  visit("seats", seats);
  visit("units", units);
  visit("spare_handles", spare_handles);
  visit("rounds", rounds);
}

// Calls visit(table's name, field's name, column or plain value) for everything in the state.
void fields(MaybeConst<State> auto& state, auto&& visit) {
  tables(state, [&](std::string_view table_name, auto& table) {
    columns(table, [&](std::string_view name, auto& field) { visit(table_name, name, field); });
  });
}

// Adds a row of zeros to every column.
Row add_row(auto& table) {
  columns(table, [](std::string_view, auto& column) { column.emplace_back(); });
  return table.size() - 1;
}

// The last row takes its place.
void remove_row(auto& table, Row row) {
  columns(table, [row](std::string_view, auto& column) {
    column[row] = column.back();
    column.pop_back();
  });
}

}  // namespace muster::sim

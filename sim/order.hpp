#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "sim/ids.hpp"
#include "sim/math/length.hpp"

namespace muster::sim {

// Drives there, firing on the way at what comes in range.
struct Move {
  Vec2 place;
  bool operator==(const Move&) const = default;
};

// Drives there, but stops to fight every enemy that it sees.
struct AttackMove {
  Vec2 place;
  bool operator==(const AttackMove&) const = default;
};

// Follows one enemy until it is dead.
struct Attack {
  UnitHandle target;
  bool operator==(const Attack&) const = default;
};

struct Stop {
  bool operator==(const Stop&) const = default;
};

using Command = std::variant<Stop, Move, AttackMove, Attack>;

struct Order {
  SeatId seat{};
  std::vector<UnitHandle> units;
  Command command;

  bool operator==(const Order&) const = default;
};

enum class Refusal {
  no_such_seat,
  too_many_units,
  other_seats_unit,
  no_living_unit,
  off_the_map,
  dead_target,
  friendly_target,
};

std::string_view explain(Refusal refusal);

}  // namespace muster::sim

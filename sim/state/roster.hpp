#pragma once

#include <optional>
#include <vector>

#include "sim/state.hpp"

namespace muster::sim {

// Adds, finds and removes the rows of State::units. Its own index follows from the state.
class Roster {
 public:
  explicit Roster(const State& state);

  std::optional<Row> find(const State& state, UnitHandle handle) const {
    if (handle.slot() >= row_of_slot_.size()) return std::nullopt;
    const Row row = row_of_slot_[handle.slot()];
    if (row >= state.units.size() || state.units.handle[row] != handle) return std::nullopt;
    return row;
  }

  // A row of zeros with a new handle, unless there are max_units already.
  std::optional<Row> add(State& state);
  // Moves the last row into its place.
  void remove(State& state, Row row);

 private:
  std::vector<Row> row_of_slot_;
};

}  // namespace muster::sim

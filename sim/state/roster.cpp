#include "sim/state/roster.hpp"

#include "sim/scale.hpp"

namespace muster::sim {

Roster::Roster(const State& state) : row_of_slot_(state.units.size() + state.spare_handles.handle.size()) {
  for (Row row = 0; row < state.units.size(); ++row) row_of_slot_[state.units.handle[row].slot()] = row;
}

std::optional<Row> Roster::add(State& state) {
  Column<UnitHandle>& spare = state.spare_handles.handle;
  if (spare.empty()) {
    if (row_of_slot_.size() == max_units) return std::nullopt;
    spare.push_back(UnitHandle::of(static_cast<std::uint32_t>(row_of_slot_.size()), 1));
    row_of_slot_.emplace_back();
  }
  const Row row = add_row(state.units);
  state.units.handle[row] = spare.back();
  row_of_slot_[spare.back().slot()] = row;
  spare.pop_back();
  return row;
}

void Roster::remove(State& state, Row row) {
  const UnitHandle gone = state.units.handle[row];
  state.spare_handles.handle.push_back(
      UnitHandle::of(gone.slot(), gone.generation() % UnitHandle::max_generation + 1));
  row_of_slot_[state.units.handle.back().slot()] = row;
  remove_row(state.units, row);
}

}  // namespace muster::sim

#include "sim/state/diff.hpp"

#include <algorithm>

#include "sim/state/field_bytes.hpp"

namespace muster::sim {
namespace {

template <class T>
std::string to_text(const T& cell) {
  if constexpr (std::is_enum_v<T>) {
    return std::to_string(index_of(cell));
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(cell);
  } else if constexpr (std::same_as<T, Vec2>) {
    return "(" + to_text(cell.x) + ", " + to_text(cell.z) + ")";
  } else if constexpr (std::same_as<T, Vec3>) {
    return to_text(cell.ground) + " at height " + to_text(cell.y);
  } else if constexpr (std::same_as<T, Resources>) {
    return to_text(cell.metal) + " metal and " + to_text(cell.energy) + " energy";
  } else if constexpr (std::same_as<T, Step>) {
    return "verb " + to_text(cell.verb) + " to " + to_text(cell.goal) + " by " + to_text(cell.anchor) +
           " on " + to_text(cell.subject) + " with " + to_text(cell.detail) + " for task " +
           to_text(cell.task);
  } else if constexpr (std::same_as<T, SoldierStats>) {
    return to_text(std::array{cell.alertness, cell.initiative, cell.mobility, cell.skill});
  } else if constexpr (requires { cell.begin(); }) {
    std::string text;
    for (const auto& element : cell) text.append(text.empty() ? "" : " ").append(to_text(element));
    return text;
  } else {
    const auto& [only_member] = cell;
    return to_text(only_member);
  }
}

std::string row_name(const State& state, std::string_view table, std::size_t row) {
  std::string name(table);
  if (table == "globals") return name;
  const bool has_handle = table == "units" && row < state.units.size();
  return name + (has_handle ? "[handle " + to_text(state.units.handle[row]) : "[" + to_text(row)) + "]";
}

}  // namespace

std::vector<std::string> diff(const State& here, const State& there, std::size_t max_lines) {
  // Both states visit their fields in the same order, so the nth of each has the same type.
  std::vector<const void*> fields_there;
  fields(there,
         [&](std::string_view, std::string_view, const auto& field) { fields_there.push_back(&field); });

  std::vector<std::string> lines;
  const auto report = [&](std::string what, std::string_view field, const auto& ours, const auto& theirs) {
    if (lines.size() == max_lines) return;
    what.append(".").append(field).append(": ").append(to_text(ours)).append(" here, ");
    lines.push_back(what.append(to_text(theirs)).append(" there"));
  };
  std::size_t next = 0;
  fields(here, [&]<class Field>(std::string_view table, std::string_view name, const Field& field) {
    const auto ours = cells_of(field);
    const auto theirs = cells_of(*static_cast<const Field*>(fields_there[next++]));
    if (ours.size() != theirs.size()) {
      report(std::string(table), std::string(name) + " rows", ours.size(), theirs.size());
    }
    for (std::size_t row = 0; row < std::min(ours.size(), theirs.size()) && lines.size() < max_lines; ++row) {
      if (ours[row] != theirs[row]) report(row_name(here, table, row), name, ours[row], theirs[row]);
    }
  });
  return lines;
}

}  // namespace muster::sim

#pragma once

#include <functional>
#include <string>

#include "games/frontline/content/files.hpp"

namespace muster::frontline {

inline Result<sim::Rules> rules_in(const ContentLibrary& library, std::string_view name) {
  return read_rules(std::bind_front(&ContentLibrary::find, &library), name);
}

inline const sim::Rules& standard_rules() {
  static const sim::Rules rules = rules_in({}, "standard").value();
  return rules;
}

inline sim::Map shipped_map(std::string_view name) {
  return read_map(ContentLibrary{}.find(ContentKind::map, name).value(), standard_rules()).value();
}

constexpr sim::Vec2 place(std::int32_t x, std::int32_t z) {
  return {sim::world_units(x), sim::world_units(z)};
}

}  // namespace muster::frontline

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/result.hpp"
#include "sim/map.hpp"
#include "sim/rules.hpp"

namespace muster::frontline {

enum class Water : std::uint8_t { none, lakes, sea };
inline constexpr std::array<std::string_view, 3> water_names{"none", "lakes", "sea"};

struct MapRecipe {
  std::uint32_t seats = 2;
  std::uint64_t seed = 1;
  std::optional<std::uint32_t> sectors{};  // On a side. Without it, a size that suits the seats.
  Water water = Water::lakes;
};

// How every generated file begins.
inline constexpr std::string_view generated_map_heading = "# Made by: muster map generate";

struct GeneratedMap {
  std::string text;
  sim::Map map;
};

// Whether the seats fit on a map of that size.
Result<> check_recipe(const MapRecipe& recipe);

// The same recipe gives the same text on every machine. It has been read back under the rules, which need a
// unit named commander, and has passed the ground checks and check_fairness().
Result<GeneratedMap> generate_map(const MapRecipe& recipe, const sim::Rules& rules);

}  // namespace muster::frontline

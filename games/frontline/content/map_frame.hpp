#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <fmt/core.h>

#include "games/frontline/content/symmetry.hpp"
#include "games/frontline/content/yaml_section.hpp"
#include "sim/map.hpp"
#include "sim/rules.hpp"

namespace muster::frontline {

// Reads what depends on a map's size and symmetry.
struct MapFrame {
  const sim::Map* map;
  const Symmetry* symmetry;
  // A mission's named points.
  const Section* points = nullptr;

  // The far edges are allowed, since they are the images of the near ones.
  sim::Vec2 place(const Section& section, std::string_view x, std::string_view z) const {
    return {section.decimal(x, {0, in_units(map->size.x)}).length(),
            section.decimal(z, {0, in_units(map->size.z)}).length()};
  }

  sim::Vec2 pair(const Section& section, std::string_view key) const {
    if (points == nullptr || !section.is_word(key)) return numbers(section, key);
    const auto named = section.choice(key, points->keys());
    return named ? numbers(*points, points->keys()[*named]) : sim::Vec2{};
  }

  sim::Vec2 numbers(const Section& section, std::string_view key) const {
    return place(section.list(key, {2, 2}), "[0]", "[1]");
  }

  sim::Vec2 image(sim::Vec2 written, std::size_t copy, const Section& section, std::string_view key) const {
    const sim::Vec2 turned = symmetry->image(written, copy);
    if (!map->contains(turned, sim::world_units(1)) && section.sound(key)) {
      section.fault(key, "has a copy off the map; bring it nearer to the centre");
    }
    return map->nearest_inside(turned);
  }

  // The limit counts the copies.
  Section list(const Section& top, std::string_view key, std::size_t most) const {
    return top.optional_list(key, most / symmetry->copies());
  }

  // Of a start or a rail, which the file counts as written.
  std::optional<std::size_t> first_copy(const Section& section, std::string_view key,
                                        std::size_t count) const {
    if (count == 0) {
      section.fault(key, fmt::format("needs a {} on the map", key));
      return std::nullopt;
    }
    const std::int32_t number =
        section.integer(key, {0, static_cast<std::int64_t>(count / symmetry->copies()) - 1});
    if (!section.sound(key)) return std::nullopt;
    return static_cast<std::size_t>(number) * symmetry->copies();
  }
};

// East unless given.
inline sim::Angle read_facing(const Section& section) {
  return sim::Angle{} + section.decimal("facing", {-360, 360}, Decimal{}).degrees();
}

// Of the rectangle with those opposite corners.
inline sim::Vec2 north_west_of(sim::Vec2 a, sim::Vec2 b) {
  return {std::min(a.x, b.x), std::min(a.z, b.z)};
}
inline sim::Vec2 south_east_of(sim::Vec2 a, sim::Vec2 b) {
  return {std::max(a.x, b.x), std::max(a.z, b.z)};
}

inline std::int64_t raw_length_of(const sim::Line& line) {
  std::int64_t total = 0;
  for (std::size_t leg = 1; leg < line.size(); ++leg) total += length(line[leg] - line[leg - 1]).raw;
  return total;
}

// A map without starts or forces, written within another file.
sim::Map read_ground(const Section& owner, std::string_view key, const sim::Rules& rules,
                     const Section& points);

}  // namespace muster::frontline

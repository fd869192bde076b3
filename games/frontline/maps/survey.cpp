#include "games/frontline/maps/survey.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace muster::frontline {
namespace {

using sim::Cell;
using sim::Ground;
using sim::Vec2;

bool has_room(const sim::Terrain& terrain, sim::Footprint footprint, bool floats) {
  bool room = true;
  footprint.for_each([&](Cell cell) {
    // A bridge is drivable, but nothing can be built on it.
    room = room && (floats ? terrain.is(cell, Ground::sailable)
                           : terrain.is(cell, Ground::drivable) && !terrain.is(cell, Ground::wet));
  });
  return room;
}

void survey_army(const sim::Map& map, const sim::Rules& rules, const sim::Terrain& terrain,
                 std::vector<Misplacement>& wrong) {
  for (std::size_t index = 0; index < map.army.size(); ++index) {
    const sim::Block& block = map.army[index];
    for (const sim::Start& start : map.starts) {
      for (std::int32_t n = 0; n < block.count; ++n) {
        const Vec2 place = place_in_block(start, block, n);
        if (can_stand(terrain, rules[block.type], place)) continue;
        wrong.push_back({MapPart::block, index, no_ground(rules[block.type], place)});
        break;
      }
    }
  }
}

void survey_groups(const sim::Map& map, const sim::Rules& rules, const sim::Terrain& terrain,
                   std::vector<Misplacement>& wrong) {
  for (std::size_t index = 0; index < map.groups.size(); ++index) {
    const sim::Group& group = map.groups[index];
    for (std::size_t n = 0; n < group.units.size(); ++n) {
      const Vec2 place = place_in_group(group, n);
      if (can_stand(terrain, rules[group.units[n]], place)) continue;
      wrong.push_back({MapPart::group, index, no_ground(rules[group.units[n]], place)});
      break;
    }
  }
}

void survey_metal(const sim::Map& map, const sim::Rules& rules, const sim::Terrain& terrain,
                  std::vector<Misplacement>& wrong) {
  std::int32_t side = 1;
  for (const sim::UnitType& type : rules.unit_types) {
    if (type.on_metal_spot) side = std::max(side, type.footprint);
  }
  for (std::size_t index = 0; index < map.metal_spots.size(); ++index) {
    const Vec2 spot = map.metal_spots[index];
    const auto crowds = [&](Vec2 other) {
      return std::max(abs(other.x - spot.x), abs(other.z - spot.z)) < sim::cell_size * side;
    };
    const auto report = [&](std::string_view why) {
      wrong.push_back({MapPart::metal_spot, index, fmt::format("{} {}", coordinates_of(spot), why)});
    };
    if (!has_room(terrain, sim::Footprint::nearest(spot, side), false)) {
      report("needs dry, even ground for an extractor");
    } else if (std::any_of(map.metal_spots.begin(),
                           map.metal_spots.begin() + static_cast<std::ptrdiff_t>(index), crowds)) {
      report("is too near another spot for both to have an extractor");
    }
  }
}

}  // namespace

std::string coordinates_of(Vec2 place) {
  return fmt::format("({}, {})", place.x.whole_units(), place.z.whole_units());
}

bool can_stand(const sim::Terrain& terrain, const sim::UnitType& type, Vec2 place) {
  if (type.is_structure())
    return has_room(terrain, sim::Footprint::nearest(place, type.footprint), type.floats);
  return type.is_aircraft() || terrain.is(cell_at(place), element_of(type.mobility));
}

std::string no_ground(const sim::UnitType& type, Vec2 place) {
  return fmt::format("'{}' at {} needs {}", type.name, coordinates_of(place),
                     type.floats || type.mobility == sim::Mobility::ship ? "deep water" : "dry, even ground");
}

std::vector<Misplacement> survey(const sim::Map& map, const sim::Rules& rules) {
  const sim::Terrain terrain(map, rules);
  std::vector<Misplacement> wrong;
  for (std::size_t index = 0; index < map.starts.size(); ++index) {
    const Vec2 place = map.starts[index].position;
    if (!terrain.is(cell_at(place), Ground::drivable) && !terrain.is(cell_at(place), Ground::sailable)) {
      wrong.push_back({MapPart::start, index, coordinates_of(place) + " is on a cliff or in shallows"});
    }
  }
  survey_army(map, rules, terrain, wrong);
  survey_groups(map, rules, terrain, wrong);
  survey_metal(map, rules, terrain, wrong);
  for (std::size_t index = 0; index < map.neutrals.size(); ++index) {
    const auto& [type, place] = map.neutrals[index];
    if (!can_stand(terrain, rules[type], place)) {
      wrong.push_back({MapPart::neutral, index, no_ground(rules[type], place)});
    }
  }
  return wrong;
}

Region::Region(const sim::Terrain& terrain, Ground kind, Vec2 from, std::int32_t clearance)
    : reached_(terrain.size()) {
  std::vector<Cell> frontier;
  const auto enter = [&](Cell cell) {
    if (!reached_.contains(cell) || reached_[cell] != 0) return;
    for (std::int32_t ring = 0; ring <= clearance; ++ring) {
      if (any_in_ring(cell, ring, [&](Cell near) { return !terrain.is(near, kind); })) return;
    }
    reached_[cell] = 1;
    frontier.push_back(cell);
  };
  enter(cell_at(from));
  while (!frontier.empty()) {
    const Cell cell = frontier.back();
    frontier.pop_back();
    for (const Cell step : sim::four_sides) enter(cell + step);
  }
}

bool Region::contains(Vec2 place) const {
  return reached_.contains(cell_at(place)) && reached_[cell_at(place)] != 0;
}

}  // namespace muster::frontline

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/ground/terrain.hpp"

// Whether a map's ground suits what the map puts on it.
namespace muster::frontline {

enum class MapPart : std::uint8_t { start, block, group, metal_spot, neutral };

struct Misplacement {
  MapPart part;
  std::size_t index;
  std::string what;
};

// "(x, z)", in whole world units.
std::string coordinates_of(sim::Vec2 place);

bool can_stand(const sim::Terrain& terrain, const sim::UnitType& type, sim::Vec2 place);
// What a fault says if it cannot.
std::string no_ground(const sim::UnitType& type, sim::Vec2 place);

// Starts, armies, groups, neutrals and metal spots that have no ground to stand on.
std::vector<Misplacement> survey(const sim::Map& map, const sim::Rules& rules);

// The cells that can be reached from a place over one kind of ground, by something that needs `clearance`
// more cells of it on every side.
class Region {
 public:
  Region(const sim::Terrain& terrain, sim::Ground kind, sim::Vec2 from, std::int32_t clearance = 0);

  bool contains(sim::Vec2 place) const;

 private:
  sim::Raster<std::uint8_t> reached_;
};

}  // namespace muster::frontline

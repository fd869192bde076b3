#pragma once

#include <cstdint>

#include "sim/ground/cell.hpp"
#include "sim/map.hpp"
#include "sim/rules.hpp"

namespace muster::sim {

// What a cell is like. A cell with none of these is a cliff or a shallow.
enum class Ground : std::uint8_t {
  drivable = 1,
  sailable = 2,
  wet = 4,
  road = 8,
  rail = 16,
};

// What a vehicle or a ship needs under it.
constexpr Ground element_of(Mobility mobility) {
  return mobility == Mobility::ship ? Ground::sailable : Ground::drivable;
}

// A map's landforms, roads and rails, worked out for every cell. It never changes.
class Terrain {
 public:
  // A bridge's deck, above the sea.
  static constexpr Length deck_height = world_units(8);
  static constexpr Length road_half_width = world_units(20);

  Terrain(const Map& map, const Rules& rules);

  Cell size() const { return ground_.size(); }
  // False off the map.
  bool is(Cell cell, Ground kind) const {
    return ground_.contains(cell) && (ground_[cell] & static_cast<std::uint8_t>(kind)) != 0;
  }
  // Of the land or the sea bed. Off the map, the nearest edge's.
  Length height_at(Vec2 place) const;
  // Of the land or the water.
  Length surface_at(Vec2 place) const { return std::max(height_at(place), Length{}); }
  // What a vehicle stands on: the land, or a bridge.
  Length footing_at(Vec2 place) const;
  Length highest() const { return highest_; }
  bool level() const { return level_; }

  // Whether no land stands between the two.
  bool clear_between(Vec3 from, Vec3 to) const;

 private:
  void shape(const Landform& landform);
  void classify(const Rules& rules);
  void lay(const Line& line, Length half_width, std::uint8_t kinds);

  Raster<Length> posts_;  // At the cells' corners.
  Raster<std::uint8_t> ground_;
  Length highest_;
  bool level_ = false;
};

// How many posts and cells Terrain visits to build the map. Content checks hold it under the limit.
std::int64_t terrain_work(const Map& map);
inline constexpr std::int64_t max_terrain_work = 30'000'000;

}  // namespace muster::sim

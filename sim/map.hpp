#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/ids.hpp"
#include "sim/math/angle.hpp"
#include "sim/math/length.hpp"
#include "sim/order.hpp"
#include "sim/scale.hpp"

// A map as its author describes it. Every point is on the map.
namespace muster::sim {

// A hill, ridge, plateau, lake or river: whatever lies within `radius` of a line, fading out smoothly over
// `slope` more. A short slope makes cliffs. The sea is at height 0.
struct Landform {
  enum class Mode : std::uint8_t { raise, level };
  Mode mode = Mode::raise;  // By the height, or to it.
  Vec2 from;
  Vec2 to;
  Length radius;  // With the slope, at most 8,192 u.
  Length slope;
  Length height;
};

// At least two points, none the same as the one before, and at most 30,000 u in all.
using Line = std::vector<Vec2>;

// Units that every seat begins with, in ranks that face as its start does.
struct Block {
  UnitTypeId type{};
  std::int32_t count = 0;
  std::int32_t columns = 1;
  Length spacing;
  // From the start to the middle of the front rank.
  Length ahead;
  Length right;
};

struct Start {
  Vec2 position;
  Angle facing;
};

// Between two cars of a train.
inline constexpr Length coupling_gap = world_units(4);

// It stands at the beginning of its rail, and belongs to whoever has that start.
struct Train {
  std::uint32_t start = 0;
  std::uint32_t rail = 0;
  std::vector<UnitTypeId> cars;  // The locomotive first. All have Mobility::train.
  Task task{};                   // As for a Group.
};

// Units that whoever has that start begins with, in ranks. The first leads.
struct Group {
  std::uint32_t start = 0;
  Start front;  // The middle of the front rank.
  std::vector<UnitTypeId> units;
  std::int32_t columns = 1;
  Length spacing;
  std::uint8_t squad = 0;
  // Given at launch to those that can take it, unless its kind is none. It keeps to an order's limits.
  Task task{};
  std::optional<std::uint32_t> subject{};  // The group whose first unit is the task's subject.
};

// The sectors whose centres lie in a rectangle belong to whoever has that start.
struct Holding {
  std::uint32_t start = 0;
  Vec2 north_west;
  Vec2 south_east;
};

struct NeutralUnit {
  UnitTypeId type{};
  Vec2 position;
};

// Infrared weapons do not fire in the last two.
enum class Weather : std::uint8_t { clear, cloudy, rain, storm };
inline constexpr std::array<std::string_view, 4> weather_names{"clear", "cloudy", "rain", "storm"};

struct Map {
  Vec2 size;  // Whole sectors.
  Length base_height = world_units(20);
  Weather weather = Weather::clear;
  std::vector<Landform> landforms{};  // Applied in order.
  std::vector<Line> roads{};          // Over water, a road is a bridge.
  std::vector<Line> rails{};
  std::vector<Vec2> metal_spots{};
  std::vector<Start> starts{};
  std::vector<Block> army{};
  std::vector<Train> trains{};
  std::vector<NeutralUnit> neutrals{};
  std::vector<Group> groups{};
  std::vector<Holding> holdings{};  // With none, sectors follow the structures.

  bool contains(Vec2 place, Length margin = {}) const {
    return place.x >= -margin && place.z >= -margin && place.x < size.x + margin && place.z < size.z + margin;
  }
  Vec2 nearest_inside(Vec2 place, Length margin = {}) const {
    return {std::clamp(place.x, -margin, size.x + margin - Length{1}),
            std::clamp(place.z, -margin, size.z + margin - Length{1})};
  }
};

// Aircraft turn back within half of max_stray of the map. A round ends at three quarters, or when too high.
inline constexpr Length flying_margin = max_stray / 2;
inline bool has_strayed(const Map& map, Vec3 place) {
  return !map.contains(place.ground, max_stray / 4 * 3) || place.y > max_altitude || place.y < -max_altitude;
}

// Where a block's nth unit stands. It may be off the map, which content checks refuse.
inline Vec2 place_in_block(const Start& start, const Block& block, std::int32_t n) {
  const Length right = block.right + block.spacing / 2 * (2 * (n % block.columns) - (block.columns - 1));
  return start.position + rotated({block.ahead - block.spacing * (n / block.columns), right}, start.facing);
}

inline Vec2 place_in_group(const Group& group, std::size_t n) {
  return place_in_block(group.front, {{}, 0, group.columns, group.spacing, {}, {}},
                        static_cast<std::int32_t>(n));
}

}  // namespace muster::sim

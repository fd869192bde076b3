#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/ids.hpp"
#include "sim/math/angle.hpp"
#include "sim/math/length.hpp"
#include "sim/scale.hpp"

// What never changes during a match. Whoever fills it in keeps to the bounds in scale.hpp.
namespace muster::sim {

struct Weapon {
  std::string name;
  Length range;
  std::int32_t damage = 0;
  Tick reload = 1;
  Length round_speed;  // Over the ground.
  Length splash;       // Beyond a hull.
  Length scatter;      // At full range.
};

struct UnitType {
  std::string name;
  std::int32_t health = 1;
  Length radius;
  Length speed;
  Turn turn_rate;
  Length sight;
  WeaponId weapon = WeaponId::none;
};

struct Rules {
  Length gravity;       // A round's loss of upward speed in a tick.
  Tick time_limit = 0;  // Zero for none.
  std::vector<Weapon> weapons;
  std::vector<UnitType> unit_types;

  const Weapon& operator[](WeaponId id) const { return weapons[index_of(id)]; }
  const UnitType& operator[](UnitTypeId id) const { return unit_types[index_of(id)]; }
};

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

struct Map {
  Vec2 size;
  std::vector<Start> starts;
  std::vector<Block> army;

  bool contains(Vec2 place, Length margin = {}) const {
    return place.x >= -margin && place.z >= -margin && place.x < size.x + margin && place.z < size.z + margin;
  }
  Vec2 nearest_inside(Vec2 place) const {
    return {std::clamp(place.x, Length{}, size.x - Length{1}),
            std::clamp(place.z, Length{}, size.z - Length{1})};
  }
};

struct SeatSetup {
  TeamId team{};
  std::uint32_t start = 0;
};

struct Scenario {
  Rules rules;
  Map map;
  std::vector<SeatSetup> seats;
  std::uint64_t seed = 0;

  TeamId team_of(SeatId seat) const { return seats[index_of(seat)].team; }
};

// Where a block's nth unit stands. It may be off the map, which content checks refuse.
inline Vec2 place_in_block(const Start& start, const Block& block, std::int32_t n) {
  const Length right = block.right + block.spacing * (2 * (n % block.columns) - (block.columns - 1)) / 2;
  const Length ahead = block.ahead - block.spacing * (n / block.columns);
  return start.position + from_polar(start.facing, ahead) + from_polar(start.facing + degrees(90), right);
}

}  // namespace muster::sim

#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/ground/cell.hpp"

namespace muster::sim {

inline constexpr unsigned sector_shift = 25;
static_assert(sector_size.raw == 1 << sector_shift);

constexpr Cell sector_at(Vec2 place) {
  return {place.x.raw >> sector_shift, place.z.raw >> sector_shift};
}

// How many rings of sectors a range covers. It rounds up only past half a sector.
constexpr std::int32_t in_sectors(Length range) {
  constexpr std::int32_t most = 3;
  return std::min((range + sector_size / 2 - Length{1}).raw >> sector_shift, most);
}

constexpr Length octagonal_length(Vec2 offset) {
  return std::max(abs(offset.x), abs(offset.z)) + std::min(abs(offset.x), abs(offset.z)) / 4;
}

}  // namespace muster::sim

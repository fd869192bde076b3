#include "sim/sight/radar.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/war_map/sectors.hpp"

namespace muster::sim {
namespace {

Cell patch_at(Vec2 place) {
  const auto along = [](Length at) {
    return static_cast<std::int32_t>(std::int64_t{at.raw} * radar_patches_per_sector >> sector_shift);
  };
  return {along(place.x), along(place.z)};
}

}  // namespace

RadarCoverage::RadarCoverage(const Terrain& terrain)
    : highest_post_(patch_at(corner_of(terrain.size()))),
      floor_(highest_post_.size(), uncovered),
      one_radar_(highest_post_.size()) {
  constexpr Length patch_size = sector_size / radar_patches_per_sector;
  highest_post_.for_each_cell([&](Cell patch) {
    Footprint{patch, 2}.for_each([&](Cell post) {
      highest_post_[patch] =
          std::max(highest_post_[patch], terrain.surface_at({patch_size * post.x, patch_size * post.z}));
    });
  });
}

void RadarCoverage::clear() {
  std::ranges::fill(floor_.values(), uncovered);
}

void RadarCoverage::add(Vec2 place, Radar radar) {
  const Cell centre = patch_at(place);
  if (!floor_.contains(centre)) return;
  for (std::int32_t ring = 0; ring <= radar.patches; ++ring) {
    any_in_ring({}, ring, [&](Cell offset) {
      const Cell patch = centre + offset;
      if (!floor_.contains(patch)) return false;
      // A floor never falls on the way out, so a hill shadows all that lies behind it.
      const Length before = ring == 0 ? radar.floor : one_radar_[centre + towards_centre(offset, ring)];
      one_radar_[patch] = std::max(before, highest_post_[patch]);
      floor_[patch] = std::min(floor_[patch], one_radar_[patch]);
      return false;
    });
  }
}

Length RadarCoverage::floor_of(Vec2 station, Radar radar, Vec2 place) const {
  const Cell centre = patch_at(station);
  const Cell patch = patch_at(place);
  Cell offset{patch.x - centre.x, patch.z - centre.z};
  std::int32_t ring = std::max(std::abs(offset.x), std::abs(offset.z));
  if (ring > radar.patches || !floor_.contains(centre) || !floor_.contains(patch)) return uncovered;
  Length floor = std::max(radar.floor, highest_post_[centre]);
  for (; ring > 0; offset = towards_centre(offset, ring--))
    floor = std::max(floor, highest_post_[centre + offset]);
  return floor;
}

Length RadarCoverage::floor_at(Vec2 place) const {
  return floor_.contains(patch_at(place)) ? floor_[patch_at(place)] : uncovered;
}

}  // namespace muster::sim

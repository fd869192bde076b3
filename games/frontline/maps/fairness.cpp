#include "games/frontline/maps/fairness.hpp"

#include <algorithm>

#include "games/frontline/maps/survey.hpp"

namespace muster::frontline {
namespace {

// Cells to spare on each side, which makes a lane 80 u wide.
constexpr std::int32_t clearance = 2;
// A spot this close to being as near to two starts belongs to neither.
constexpr sim::Length contested_within = sim::world_units(48);

std::vector<int> spots_by_start(const sim::Map& map) {
  std::vector<int> counts(map.starts.size());
  for (const sim::Vec2 spot : map.metal_spots) {
    std::vector<sim::Length> distances;
    distances.reserve(map.starts.size());
    for (const sim::Start& start : map.starts) distances.push_back(length(spot - start.position));
    const auto nearest = std::ranges::min_element(distances);
    const auto rival = [&](sim::Length distance) { return distance <= *nearest + contested_within; };
    if (std::ranges::count_if(distances, rival) == 1)
      ++counts[static_cast<std::size_t>(nearest - distances.begin())];
  }
  return counts;
}

}  // namespace

Result<> check_fairness(const sim::Map& map, const sim::Rules& rules) {
  const Region land(sim::Terrain(map, rules), sim::Ground::drivable, map.starts.front().position, clearance);
  const std::vector<int> spots = spots_by_start(map);
  for (std::size_t start = 0; start < map.starts.size(); ++start) {
    if (!land.contains(map.starts[start].position)) return fail("no wide route joins starts 0 and {}", start);
    if (spots[start] != spots[0]) {
      return fail("start 0 has {} metal spots and start {} has {}", spots[0], start, spots[start]);
    }
  }
  for (const sim::Vec2 spot : map.metal_spots) {
    if (land.contains(spot)) continue;
    return fail("no wide route leads to the metal at {}", coordinates_of(spot));
  }
  return {};
}

}  // namespace muster::frontline

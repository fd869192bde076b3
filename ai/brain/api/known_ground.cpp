#include "ai/brain/api/known_ground.hpp"

#include <algorithm>
#include <utility>

namespace muster::ai::brain {
namespace {

using sim::Cell;
using sim::Ground;
using sim::Mobility;

constexpr sim::Length metal_snap_distance = sim::world_units(64);

}  // namespace

void KnownGround::lay_out(const Picture& picture) {
  std::vector<Plot> plots;
  for (const KnownUnit& unit : picture.units) {
    const sim::UnitType& type = scenario_.rules[unit.type];
    if (!type.is_structure()) continue;
    const sim::Footprint footprint = sim::Footprint::nearest(unit.position, type.footprint);
    plots.push_back({footprint.corner.x, footprint.corner.z, footprint.side});
  }
  std::ranges::sort(plots);
  for (const Plot& plot : plots_) {
    if (!std::ranges::binary_search(plots, plot)) mark(plot, false);
  }
  for (const Plot& plot : plots) {
    if (!std::ranges::binary_search(plots_, plot)) mark(plot, true);
  }
  plots_ = std::move(plots);
}

void KnownGround::mark(const Plot& plot, bool built_on) {
  const auto [x, z, side] = plot;
  sim::Footprint{{x, z}, side}.for_each([&](Cell cell) {
    if (!built_on_.contains(cell)) return;
    built_on_[cell] = built_on ? 1 : 0;
    if (land_) land_->set_open(cell, is_open(Mobility::ground, cell));
    if (sea_) sea_->set_open(cell, is_open(Mobility::ship, cell));
  });
}

bool KnownGround::is_open(Mobility mobility, Cell cell) const {
  return terrain_.is(cell, mobility == Mobility::ship ? Ground::sailable : Ground::drivable) &&
         built_on_[cell] == 0;
}

std::optional<sim::Vec2> KnownGround::site_for(const sim::UnitType& type, sim::Vec2 place) const {
  if (!type.is_structure() || !scenario_.map.contains(place)) return std::nullopt;
  if (type.on_metal_spot) {
    const auto distance = [place](sim::Vec2 spot) { return squared(spot - place); };
    if (scenario_.map.metal_spots.empty()) return std::nullopt;
    const sim::Vec2 spot = std::ranges::min(scenario_.map.metal_spots, {}, distance);
    if (distance(spot) > squared(metal_snap_distance)) return std::nullopt;
    place = spot;
  }
  const sim::Footprint footprint = sim::Footprint::nearest(place, type.footprint);
  bool fits = true;
  footprint.for_each([&](Cell cell) {
    fits = fits && is_open(type.floats ? Mobility::ship : Mobility::ground, cell) &&
           !terrain_.is(cell, Ground::road) && !terrain_.is(cell, Ground::rail);
  });
  return fits ? std::optional(footprint.centre()) : std::nullopt;
}

const sim::Regions& KnownGround::regions(Mobility mobility) {
  std::optional<sim::Regions>& regions = mobility == Mobility::ship ? sea_ : land_;
  if (!regions) {
    sim::Raster<std::uint8_t> open(terrain_.size());
    open.for_each_cell([&](Cell cell) { open[cell] = is_open(mobility, cell) ? 1 : 0; });
    regions.emplace(std::move(open));
  }
  regions->refresh();
  return *regions;
}

Cell KnownGround::beside(Mobility mobility, sim::Vec2 place) {
  const Cell cell = sim::cell_at(place);
  if (!built_on_.contains(cell) || built_on_[cell] == 0) return cell;
  return regions(mobility).nearest_open(cell, sim::max_footprint).value_or(cell);
}

bool KnownGround::reachable(Mobility mobility, sim::Vec2 from, sim::Vec2 to) {
  return regions(mobility).connected(beside(mobility, from), beside(mobility, to));
}

}  // namespace muster::ai::brain

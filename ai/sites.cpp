#include "ai/sites.hpp"

#include <algorithm>

namespace muster::ai {
namespace {

using sim::Length;
using sim::Mobility;
using sim::Vec2;
using sim::world_units;

// The largest factory, and a lane for what it makes.
constexpr Length plot_pitch = world_units(144);
constexpr std::int32_t plot_rings = 7;
// Fine, because the water that is deep enough for a shipyard and within a builder's reach is a narrow band.
constexpr Length harbour_pitch = world_units(32);
constexpr std::int32_t harbour_rings = 32;
constexpr Length quay_reach = world_units(128);
constexpr Length front_distance = world_units(620);
// A builder keeps this far from armed enemies, and a commander stays this near home.
constexpr Length danger_distance = world_units(500);
constexpr Length commanders_range = world_units(700);

void sort_by_distance(std::vector<Vec2>& places, Vec2 from) {
  std::ranges::stable_sort(places, {}, [from](Vec2 place) { return squared(place - from); });
}

// Nearest first. It is turned to face the map's centre, so that mirrored starts get mirrored bases.
std::vector<Vec2> grid_round(const View& view, Vec2 centre, Length pitch, std::int32_t rings) {
  const Vec2 middle = view.map_size() / 2;
  const Vec2 step{centre.x <= middle.x ? pitch : -pitch, centre.z <= middle.z ? pitch : -pitch};
  std::vector<Vec2> points;
  for (std::int32_t z = -rings; z <= rings; ++z) {
    for (std::int32_t x = -rings; x <= rings; ++x) {
      const Vec2 point = centre + Vec2{step.x * x, step.z * z};
      if (view.on_map(point) == point) points.push_back(point);
    }
  }
  sort_by_distance(points, centre);
  return points;
}

bool any_within(std::span<const Vec2> places, Vec2 place, Length distance) {
  return std::ranges::any_of(places, [&](Vec2 other) { return within(other - place, distance); });
}

bool is_open_water(const View& view, Vec2 place) {
  return view.reachable(Mobility::ship, place, place);
}

bool has_quay(const View& view, Vec2 base, Vec2 harbour) {
  for (std::int32_t bearing = 0; bearing < 360; bearing += 45) {
    const Vec2 quay = harbour + from_polar(sim::Angle{} + sim::degrees(bearing), quay_reach);
    if (view.reachable(Mobility::ground, base, quay)) return true;
  }
  return false;
}

}  // namespace

Sites::Sites(const View& view) : base_(view.start()) {
  std::vector<Vec2> enemy_starts = view.enemy_starts();
  sort_by_distance(enemy_starts, base_);
  const Vec2 towards = (enemy_starts.empty() ? view.map_size() / 2 : enemy_starts.front()) - base_;
  front_ = base_ + limited(towards / 3, front_distance);
  while (front_ != base_ && !view.reachable(Mobility::ground, base_, front_))
    front_ += limited(base_ - front_, plot_pitch / 2);
  lay_out_plots(view);
  lay_out_harbours(view);

  // Its own share of the map, and a little of the middle.
  for (const Vec2 spot : view.metal_spots()) {
    const Length distance = length(spot - base_);
    if (view.reachable(Mobility::ground, base_, spot) &&
        !any_within(enemy_starts, spot, distance - distance / 8)) {
      metal_.push_back(spot);
    }
  }
}

void Sites::lay_out_plots(const View& view) {
  for (const Vec2 plot : grid_round(view, base_, plot_pitch, plot_rings)) {
    const bool in_the_way =
        within(plot - front_, plot_pitch) || any_within(view.metal_spots(), plot, plot_pitch * 2 / 3);
    if (!in_the_way && view.reachable(Mobility::ground, base_, plot)) plots_.push_back(plot);
  }
  forward_plots_ = plots_;
  sort_by_distance(forward_plots_, front_);
}

// Only on a sea that leads to an enemy, and where a builder can stand on the shore.
void Sites::lay_out_harbours(const View& view) {
  std::vector<Vec2> enemy_waters;
  for (const Vec2 start : view.enemy_starts()) {
    const std::vector<Vec2> near = grid_round(view, start, plot_pitch, plot_rings - 2);
    const auto water = std::ranges::find_if(near, [&](Vec2 place) { return is_open_water(view, place); });
    if (water != near.end()) enemy_waters.push_back(*water);
  }
  for (const Vec2 place : grid_round(view, base_, harbour_pitch, harbour_rings)) {
    const auto leads_there = [&](Vec2 water) { return view.reachable(Mobility::ship, place, water); };
    if (std::ranges::any_of(enemy_waters, leads_there) && has_quay(view, base_, place))
      harbours_.push_back(place);
  }
}

std::optional<Vec2> Sites::find(Turn& turn, const OwnUnit& builder, sim::UnitTypeId type_id,
                                std::span<const Vec2> claimed) const {
  const sim::UnitType& type = turn.view().type(type_id);
  if (type.on_metal_spot) return find_metal(turn, builder, type_id, claimed);
  const std::vector<Vec2>& on_land = type.is_armed() ? forward_plots_ : plots_;
  for (const Vec2 place : type.floats ? harbours_ : on_land) {
    if (any_within(claimed, place, plot_pitch / 2)) continue;
    if (const auto site = turn.view().site_for(type_id, place)) return site;
  }
  return std::nullopt;
}

std::optional<Vec2> Sites::find_metal(Turn& turn, const OwnUnit& builder, sim::UnitTypeId type,
                                      std::span<const Vec2> claimed) const {
  std::vector<Vec2> spots = metal_;
  sort_by_distance(spots, builder.position);
  for (const Vec2 spot : spots) {
    if (turn.type_of(builder).commander && !within(spot - base_, commanders_range)) continue;
    const auto site =
        any_within(claimed, spot, plot_pitch / 4) ? std::nullopt : turn.view().site_for(type, spot);
    const auto threatens = [&](const Unit& enemy) {
      return within(enemy.position - spot, danger_distance) && !enemy.airborne &&
             turn.type_of(enemy).is_armed();
    };
    if (site && !std::ranges::any_of(turn.enemies(), threatens)) return site;
  }
  return std::nullopt;
}

}  // namespace muster::ai

#include "sim/ground/navigator.hpp"

#include <array>
#include <limits>

namespace muster::sim {
namespace {

constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();
// Emptying a full cache costs time, and changes no answer.
constexpr std::size_t max_cached_searches = 256;
constexpr std::size_t max_cached_fields = 512;

constexpr std::int32_t stride_cells = 2 * Regions::block_cells;
constexpr std::int32_t field_cells = 3 * Regions::block_cells;
constexpr std::array<Cell, 8> neighbour_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr std::uint32_t cost_of(Cell step) {
  return step.x != 0 && step.z != 0 ? diagonal_cost : straight_cost;
}

}  // namespace

const Regions& Navigator::graph() {
  if (regions_.refresh()) {
    by_goal_.clear();
    fields_.clear();
  }
  return regions_;
}

Vec2 Navigator::next_waypoint(Vec2 from, Vec2 goal, Cell anchor) {
  const RegionId here = graph().region_of(cell_at(from));
  const Search& search = search_as_far_as(here, regions_.region_of(anchor));

  const Vec2 ahead = from + limited(goal - from, cell_size * stride_cells);
  if (regions_.open_line(from, ahead)) {
    // Most of the stride must be a gain, or the straight line leads into a dead end.
    constexpr std::uint32_t least_gain = stride_cells * straight_cost * 3 / 4;
    const std::uint32_t cost_ahead = search.cost[regions_.region_of(cell_at(ahead))];
    if (cost_ahead < search.cost[here] && search.cost[here] - cost_ahead >= least_gain) return ahead;
  }
  return farthest_in_sight(from, field_towards(cell_at(from), anchor, search));
}

// Afterwards every region that ranks before this one has its true cost, and no other ranks before it.
Navigator::Search& Navigator::search_as_far_as(RegionId region, RegionId goal) {
  if (by_goal_.size() >= max_cached_searches && !by_goal_.contains(goal)) by_goal_.clear();
  Search& search = by_goal_[goal];
  if (search.cost.empty()) {
    ++searches_;
    search.cost.assign(regions_.count(), unreached);
    search.cost[goal] = 0;
    search.frontier.push(search.rank(goal));
  }
  while (!search.frontier.empty() && search.frontier.top() < search.rank(region)) {
    const auto [cost, next] = search.frontier.top();
    search.frontier.pop();
    if (cost != search.cost[next]) continue;
    for (const Regions::Edge& edge : regions_.edges(next)) {
      if (cost + edge.cost >= search.cost[edge.to]) continue;
      search.cost[edge.to] = cost + edge.cost;
      search.frontier.push(search.rank(edge.to));
    }
  }
  return search;
}

const Navigator::Field& Navigator::field_towards(Cell from, Cell anchor, const Search& search) {
  const RegionId here = regions_.region_of(from);
  const std::pair key{here,
                      static_cast<std::uint64_t>(anchor.x) << 32U | static_cast<std::uint64_t>(anchor.z)};
  if (const auto known = fields_.find(key); known != fields_.end()) return known->second;
  if (fields_.size() >= max_cached_fields) fields_.clear();
  return fields_.emplace(key, make_field(from, anchor, search)).first->second;
}

// It covers only this region and those that rank before it, so following it can never lead in a circle.
Navigator::Field Navigator::make_field(Cell from, Cell anchor, const Search& search) const {
  const RegionId here = regions_.region_of(from);
  const Cell block = Regions::block_of(from);
  Field field{{(block.x - 1) * Regions::block_cells, (block.z - 1) * Regions::block_cells},
              Raster<std::uint32_t>({field_cells, field_cells}, unreached)};

  Flood flood{.zones = Raster<Zone>(field.cost.size(), Zone::barred)};
  flood.zones.for_each_cell([&](Cell local) {
    const Cell cell = field.corner + local;
    if (!regions_.open(cell)) return;
    const RegionId region = regions_.region_of(cell);
    if (search.rank(region) > search.rank(here)) return;
    flood.zones[local] = region == here ? Zone::here : Zone::nearer_the_goal;
    flood.cells_left_here += region == here ? 1 : 0;
    const bool is_goal = search.cost[region] == 0;
    if (is_goal ? cell == anchor : region != here && cell == regions_.centre(region)) {
      // A centre costs a little extra, so that a real path past it to something better wins.
      field.cost[local] =
          is_goal ? 0 : search.cost[region] + search.cost[region] / 8 + octile_cost({}, {2, 2});
      flood.frontier.emplace(field.cost[local], local.x, local.z);
    }
  });
  spread(flood, field);
  return field;
}

void Navigator::spread(Flood& flood, Field& field) const {
  while (!flood.frontier.empty() && flood.cells_left_here > 0) {
    const auto [cost, x, z] = flood.frontier.top();
    flood.frontier.pop();
    const Cell local{x, z};
    if (cost != field.cost[local]) continue;
    flood.cells_left_here -= flood.zones[local] == Zone::here ? 1 : 0;
    for (const Cell step : neighbour_steps) {
      const Cell next = local + step;
      if (!flood.zones.contains(next) || flood.zones[next] == Zone::barred) continue;
      if (cost + cost_of(step) >= field.cost[next] || !can_step(field.corner + local, step)) continue;
      field.cost[next] = cost + cost_of(step);
      flood.frontier.emplace(field.cost[next], next.x, next.z);
    }
  }
}

bool Navigator::can_step(Cell from, Cell step) const {
  return regions_.open(from + Cell{step.x, 0}) && regions_.open(from + Cell{0, step.z});
}

Vec2 Navigator::farthest_in_sight(Vec2 from, const Field& field) const {
  const Cell start = cell_at(from);
  Cell local{start.x - field.corner.x, start.z - field.corner.z};
  std::vector<Cell> path{start};
  while (path.size() <= stride_cells) {
    std::optional<Cell> best;
    for (const Cell step : neighbour_steps) {
      const Cell next = local + step;
      if (!field.cost.contains(next) || field.cost[next] >= field.cost[local]) continue;
      if (!can_step(field.corner + local, step)) continue;
      if (!best || field.cost[next] + cost_of(step) < field.cost[local + *best] + cost_of(*best)) best = step;
    }
    if (!best) break;
    local = local + *best;
    path.push_back(field.corner + local);
  }
  std::size_t last = path.size() - 1;
  while (last > 1 && !regions_.open_line(from, centre_of(path[last]))) last -= last > 8 ? 3 : 1;
  return centre_of(path[last]);
}

}  // namespace muster::sim

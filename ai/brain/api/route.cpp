#include "ai/brain/api/route.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <queue>
#include <tuple>

namespace muster::ai::brain {
namespace {

// The format's costs.
constexpr std::int32_t side_step = 16;
constexpr std::int32_t diagonal_step = 22;
constexpr std::array<sim::Cell, 8> route_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

std::int32_t least_length(sim::Cell from, sim::Cell to) {
  const std::int32_t across = std::abs(from.x - to.x);
  const std::int32_t down = std::abs(from.z - to.z);
  return side_step * std::max(across, down) + (diagonal_step - side_step) * std::min(across, down);
}

}  // namespace

Route find_route(const sim::Regions& regions, sim::Cell size, sim::Cell from, sim::Cell to) {
  // A*. Of two cells that promise as much, the one nearer the goal goes first.
  using Entry = std::tuple<std::int32_t, std::int32_t, std::int32_t, std::int32_t, std::uint8_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  sim::Raster<std::uint8_t> reached_by(size);  // One more than the step's index.
  Route route;
  frontier.emplace(least_length(from, to), least_length(from, to), from.x, from.z, 1);
  while (reached_by[to] == 0) {
    const auto [promise, left, x, z, step_number] = frontier.top();
    frontier.pop();
    const sim::Cell cell{x, z};
    if (reached_by[cell] != 0) continue;
    reached_by[cell] = step_number;
    route.length = promise - left;
    ++route.cells_searched;
    std::uint8_t number = 0;
    for (const sim::Cell step : route_steps) {
      ++number;
      const sim::Cell next = cell + step;
      if (!regions.open(next) || reached_by[next] != 0 || !regions.open({x, next.z}) ||
          !regions.open({next.x, z}))
        continue;
      const std::int32_t rest = least_length(next, to);
      frontier.emplace(route.length + least_length(cell, next) + rest, rest, next.x, next.z, number);
    }
  }
  for (route.cells = {to}; route.cells.back() != from;) {
    const sim::Cell step = route_steps[reached_by[route.cells.back()] - 1U];
    route.cells.push_back(route.cells.back() + sim::Cell{-step.x, -step.z});
  }
  std::ranges::reverse(route.cells);
  return route;
}

}  // namespace muster::ai::brain

#include "sim/ground/regions.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

namespace muster::sim {
namespace {

constexpr std::uint8_t unlabelled = 0xFF;

Footprint cells_in(Cell block) {
  return {{block.x * Regions::block_cells, block.z * Regions::block_cells}, Regions::block_cells};
}

std::int32_t squared_distance(Cell a, Cell b) {
  return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z);
}

// The nearest acceptable cell of the first ring that has one.
std::optional<Cell> nearest_in_rings(Cell centre, std::int32_t rings, auto acceptable) {
  std::optional<Cell> best;
  for (std::int32_t ring = 0; ring <= rings && !best; ++ring) {
    any_in_ring(centre, ring, [&](Cell cell) {
      if (acceptable(cell) && (!best || squared_distance(cell, centre) < squared_distance(*best, centre)))
        best = cell;
      return false;
    });
  }
  return best;
}

}  // namespace

std::uint32_t octile_cost(Cell from, Cell to) {
  const auto across = static_cast<std::uint32_t>(std::abs(from.x - to.x));
  const auto down = static_cast<std::uint32_t>(std::abs(from.z - to.z));
  return straight_cost * std::max(across, down) + (diagonal_cost - straight_cost) * std::min(across, down);
}

Regions::Regions(Raster<std::uint8_t> open) : labels_(std::move(open)), blocks_(block_of(labels_.size())) {
  refresh();
}

bool Regions::open_line(Vec2 from, Vec2 to) const {
  Cell cell = cell_at(from);
  const Cell last = cell_at(to);
  const Vec2 run{abs(to.x - from.x), abs(to.z - from.z)};
  const Cell step{to.x < from.x ? -1 : 1, to.z < from.z ? -1 : 1};
  const Vec2 inside = from - corner_of(cell);
  // How far along each axis the next cell begins.
  Vec2 edge{step.x > 0 ? cell_size - inside.x : inside.x, step.z > 0 ? cell_size - inside.z : inside.z};
  while (cell != last) {
    if (cell.z == last.z || (cell.x != last.x && edge.x * run.z < edge.z * run.x)) {
      cell.x += step.x;
      edge.x += cell_size;
    } else {
      cell.z += step.z;
      edge.z += cell_size;
    }
    if (!open(cell)) return false;
  }
  return true;
}

std::optional<Cell> Regions::nearest_open(Cell cell, std::int32_t rings) const {
  return nearest_in_rings(cell, rings, [this](Cell candidate) { return open(candidate); });
}

Cell Regions::nearest_connected(Cell from, Cell goal) const {
  const auto reachable = [&](Cell cell) { return connected(from, cell); };
  if (const auto near = nearest_in_rings(goal, max_footprint, reachable)) return *near;

  Cell best = centres_[region_of(from)];
  for (RegionId region = 0; region < count(); ++region) {
    const bool nearer = squared_distance(centres_[region], goal) < squared_distance(best, goal);
    if (nearer && island_[region] == island_[region_of(from)]) best = centres_[region];
  }
  // From that region's centre, on to the shore.
  for (;;) {
    const Cell next = best + Cell{std::clamp(goal.x - best.x, -1, 1), std::clamp(goal.z - best.z, -1, 1)};
    if (!reachable(next)) return best;
    best = next;
  }
}

void Regions::set_open(Cell cell, bool open) {
  if (open == (labels_[cell] != 0)) return;
  labels_[cell] = open ? unlabelled : 0;
  blocks_[block_of(cell)].changed = changed_ = true;
}

bool Regions::refresh() {
  if (!std::exchange(changed_, false)) return false;
  std::vector<Cell> changed;
  blocks_.for_each_cell([&](Cell block) {
    if (blocks_[block].changed) changed.push_back(block);
  });
  for (const Cell block : changed) label(block);
  // The blocks round a changed one hold crossings into it. `changed` now marks those still to do.
  for (const Cell block : changed) {
    Footprint{block + Cell{-1, -1}, 3}.for_each([&](Cell near) {
      if (blocks_.contains(near)) blocks_[near].changed = true;
    });
  }
  blocks_.for_each_cell([&](Cell block) {
    if (std::exchange(blocks_[block].changed, false)) find_crossings(block);
  });
  link();
  find_islands();
  return true;
}

void Regions::label(Cell block) {
  cells_in(block).for_each([&](Cell cell) { labels_[cell] = labels_[cell] != 0 ? unlabelled : 0; });
  std::vector<Cell>& centres = blocks_[block].centres;
  centres.clear();
  std::vector<Cell> found;
  cells_in(block).for_each([&](Cell seed) {
    if (labels_[seed] != unlabelled) return;
    labels_[seed] = static_cast<std::uint8_t>(centres.size() + 1);
    found.assign(1, seed);
    Cell sum;
    for (std::size_t next = 0; next < found.size(); ++next) {
      sum = sum + found[next];
      for (const Cell side : four_sides) {
        const Cell cell = found[next] + side;
        if (!labels_.contains(cell) || block_of(cell) != block || labels_[cell] != unlabelled) continue;
        labels_[cell] = labels_[seed];
        found.push_back(cell);
      }
    }
    const auto size = static_cast<std::int32_t>(found.size());
    centres.push_back(std::ranges::min(
        found, {}, [&](Cell cell) { return squared_distance(cell, {sum.x / size, sum.z / size}); }));
  });
}

void Regions::find_crossings(Cell block) {
  std::vector<Crossing>& crossings = blocks_[block].crossings;
  crossings.clear();
  const auto note = [&](Cell from, Cell step) {
    const Cell to = from + step;
    if (!open(from) || !open(to) || !open({from.x, to.z}) || !open({to.x, from.z})) return;
    const bool known = std::ranges::any_of(crossings, [&](const Crossing& other) {
      return labels_[other.from] == labels_[from] && labels_[other.to] == labels_[to] &&
             block_of(other.to) == block_of(to);
    });
    if (!known) crossings.push_back({from, to});
  };
  constexpr std::int32_t last = block_cells - 1;
  const Cell corner = cells_in(block).corner;
  for (std::int32_t along = 0; along <= last; ++along) {
    note(corner + Cell{along, 0}, {0, -1});
    note(corner + Cell{along, last}, {0, 1});
    note(corner + Cell{0, along}, {-1, 0});
    note(corner + Cell{last, along}, {1, 0});
  }
  // Without these, a diagonal trip would cost as much as going round two sides.
  note(corner, {-1, -1});
  note(corner + Cell{last, 0}, {1, -1});
  note(corner + Cell{0, last}, {-1, 1});
  note(corner + Cell{last, last}, {1, 1});
}

void Regions::link() {
  centres_.clear();
  for (Block& block : blocks_.values()) {
    block.first = static_cast<RegionId>(centres_.size());
    centres_.insert(centres_.end(), block.centres.begin(), block.centres.end());
  }
  first_edge_.assign(1, 0);
  edges_.clear();
  for (const Block& block : blocks_.values()) {
    for (RegionId region = block.first; region < block.first + block.centres.size(); ++region) {
      for (const Crossing& crossing : block.crossings) {
        if (region_of(crossing.from) != region) continue;
        const RegionId to = region_of(crossing.to);
        edges_.push_back({to, octile_cost(centres_[region], centres_[to])});
      }
      first_edge_.push_back(static_cast<std::uint32_t>(edges_.size()));
    }
  }
}

void Regions::find_islands() {
  constexpr auto none = std::numeric_limits<std::uint32_t>::max();
  island_.assign(count(), none);
  std::vector<RegionId> to_visit;
  for (RegionId seed = 0; seed < count(); ++seed) {
    if (island_[seed] != none) continue;
    island_[seed] = seed;
    for (to_visit.assign(1, seed); !to_visit.empty();) {
      const RegionId region = to_visit.back();
      to_visit.pop_back();
      for (const Edge& edge : edges(region)) {
        if (std::exchange(island_[edge.to], seed) == none) to_visit.push_back(edge.to);
      }
    }
  }
}

}  // namespace muster::sim

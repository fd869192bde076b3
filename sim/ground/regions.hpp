#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/ground/cell.hpp"

namespace muster::sim {

using RegionId = std::uint32_t;

// Path costs. Their ratio is near the square root of two.
inline constexpr std::uint32_t straight_cost = 5;
inline constexpr std::uint32_t diagonal_cost = 7;
std::uint32_t octile_cost(Cell from, Cell to);

// Where one kind of unit can go, as a graph small enough to search in microseconds. The map is cut into
// blocks, and each connected part of a block is a region. All of it follows from the open cells alone, in
// whatever order they were opened and closed.
class Regions {
 public:
  static constexpr std::int32_t block_cells = 16;

  struct Edge {
    RegionId to;
    std::uint32_t cost;
  };

  // Non-zero cells are open.
  explicit Regions(Raster<std::uint8_t> open);

  bool open(Cell cell) const { return labels_.contains(cell) && labels_[cell] != 0; }
  // Whether every cell on the way is open, the first aside. No corner is cut.
  bool open_line(Vec2 from, Vec2 to) const;
  // Within so many rings.
  std::optional<Cell> nearest_open(Cell cell, std::int32_t rings) const;

  void set_open(Cell cell, bool open);
  // Call it after changes, before any question below. True if there were some.
  bool refresh();

  // Of open cells.
  RegionId region_of(Cell cell) const { return blocks_[block_of(cell)].first + labels_[cell] - 1; }
  bool connected(Cell a, Cell b) const {
    return open(a) && open(b) && island_[region_of(a)] == island_[region_of(b)];
  }
  // The goal if it can be reached from that open cell, or else somewhere near it that can.
  Cell nearest_connected(Cell from, Cell goal) const;

  std::size_t count() const { return centres_.size(); }
  Cell centre(RegionId region) const { return centres_[region]; }
  std::span<const Edge> edges(RegionId region) const {
    return {edges_.data() + first_edge_[region], edges_.data() + first_edge_[region + 1]};
  }
  static constexpr Cell block_of(Cell cell) { return {cell.x / block_cells, cell.z / block_cells}; }

 private:
  struct Crossing {
    Cell from;
    Cell to;
  };
  struct Block {
    bool changed = true;
    RegionId first = 0;
    std::vector<Cell> centres{};
    std::vector<Crossing> crossings{};  // One for each pair of regions that touch.
  };

  void label(Cell block);
  void find_crossings(Cell block);
  void link();
  void find_islands();

  Raster<std::uint8_t> labels_;  // 0 if closed; else the region's number within its block, from 1.
  Raster<Block> blocks_;
  bool changed_ = true;
  std::vector<Cell> centres_;
  std::vector<std::uint32_t> first_edge_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> island_;
};

}  // namespace muster::sim

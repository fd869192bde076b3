#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/ground/terrain.hpp"

namespace muster::sim {

// What can be seen from each sight cell, as rows of bits, worked out when first asked for. A pure cache.
class Viewsheds {
 public:
  static constexpr std::int32_t max_radius = max_sight.raw / sight_cell_size.raw;
  // 2 * radius + 1 rows, from the north. The viewer's column is bit max_radius.
  using Rows = std::span<const std::uint64_t>;

  explicit Viewsheds(const Terrain& terrain);

  Rows disc(std::int32_t radius) const { return discs_[static_cast<std::size_t>(radius)]; }
  // What no hill hides; to be cut to a disc. Valid until the next call.
  Rows unhidden_from(Cell viewer, std::int32_t radius);

 private:
  struct Entry {
    std::uint32_t first_row = 0;
    std::int32_t radius = -1;
  };

  void compute(Cell viewer, std::int32_t radius, std::span<std::uint64_t> rows);

  bool level_;
  Raster<std::int16_t> heights_;
  Raster<Entry> entries_;
  Raster<std::int32_t> horizon_{{2 * max_radius + 1, 2 * max_radius + 1}};
  std::vector<std::uint64_t> rows_;
  std::array<std::vector<std::uint64_t>, max_radius + 1> discs_;
};

}  // namespace muster::sim

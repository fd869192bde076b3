#include "sim/sight/viewsheds.hpp"

#include <algorithm>
#include <limits>

namespace muster::sim {
namespace {

// In world units above the ground: of every viewer, and of what it looks for.
constexpr std::int32_t eye_height = 30;
constexpr std::int32_t target_height = 14;
// The cache may hold 2 MiB, or on a large map this many rows a cell.
constexpr std::size_t least_cached_rows = std::size_t{1} << 18U;
constexpr std::size_t cached_rows_per_cell = 8;

std::uint64_t bit_for(std::int32_t dx) {
  return std::uint64_t{1} << (Viewsheds::max_radius + dx);
}

}  // namespace

Viewsheds::Viewsheds(const Terrain& terrain) : level_(terrain.level()) {
  for (std::int32_t radius = 0; radius <= max_radius; ++radius) {
    std::vector<std::uint64_t>& rows = discs_[static_cast<std::size_t>(radius)];
    for (std::int32_t dz = -radius; dz <= radius; ++dz) {
      std::uint64_t& row = rows.emplace_back();
      for (std::int32_t dx = -radius; dx <= radius; ++dx) {
        if (dx * dx + dz * dz <= radius * radius + radius) row |= bit_for(dx);
      }
    }
  }
  if (level_) return;
  const Cell size{terrain.size().x / 2, terrain.size().z / 2};
  heights_ = Raster<std::int16_t>(size);
  entries_ = Raster<Entry>(size);
  heights_.for_each_cell([&](Cell cell) {
    heights_[cell] =
        static_cast<std::int16_t>(terrain.surface_at(corner_of(cell + cell + Cell{1, 1})).whole_units());
  });
}

Viewsheds::Rows Viewsheds::unhidden_from(Cell viewer, std::int32_t radius) {
  if (level_) return disc(radius);
  const std::size_t row_count = disc(radius).size();
  if (entries_[viewer].radius < radius) {
    if (rows_.size() + row_count >
        std::max(least_cached_rows, cached_rows_per_cell * entries_.values().size())) {
      rows_.clear();
      std::ranges::fill(entries_.values(), Entry{});
    }
    entries_[viewer] = {static_cast<std::uint32_t>(rows_.size()), radius};
    rows_.resize(rows_.size() + row_count);
    compute(viewer, radius, std::span(rows_).last(row_count));
  }
  // A cell's answer does not depend on the radius, so a wider entry holds the narrower.
  const Entry entry = entries_[viewer];
  return Rows(rows_).subspan(entry.first_row + static_cast<std::size_t>(entry.radius - radius), row_count);
}

// Ring by ring, each cell inherits the steepest slope so far from the cell before it towards the viewer.
void Viewsheds::compute(Cell viewer, std::int32_t radius, std::span<std::uint64_t> rows) {
  constexpr Cell middle{max_radius, max_radius};
  const std::int32_t eye = heights_[viewer] + eye_height;
  horizon_[middle] = std::numeric_limits<std::int32_t>::min();
  rows[static_cast<std::size_t>(radius)] = bit_for(0);
  for (std::int32_t ring = 1; ring <= radius; ++ring) {
    const std::int32_t per_unit_of_rise = (1 << 16) / ring;
    any_in_ring({}, ring, [&](Cell offset) {
      if (!heights_.contains(viewer + offset)) return false;
      const std::int32_t before = horizon_[middle + towards_centre(offset, ring)];
      const std::int32_t slope = (heights_[viewer + offset] - eye) * per_unit_of_rise;
      horizon_[middle + offset] = std::max(before, slope);
      const std::int32_t row = radius + offset.z;
      if (slope + target_height * per_unit_of_rise >= before)
        rows[static_cast<std::size_t>(row)] |= bit_for(offset.x);
      return false;
    });
  }
}

}  // namespace muster::sim

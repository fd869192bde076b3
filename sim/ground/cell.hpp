#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/scale.hpp"

namespace muster::sim {

struct Cell {
  std::int32_t x = 0;
  std::int32_t z = 0;

  constexpr Cell operator+(Cell other) const { return {x + other.x, z + other.z}; }
  constexpr bool operator==(const Cell&) const = default;
};

// The steps to the cells that share a side with one. Results depend on their order.
inline constexpr std::array<Cell, 4> four_sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

inline constexpr unsigned cell_shift = 20;
static_assert(cell_size.raw == 1 << cell_shift);

constexpr Cell cell_at(Vec2 place) {
  return {place.x.raw >> cell_shift, place.z.raw >> cell_shift};
}
constexpr Vec2 corner_of(Cell cell) {
  return {cell_size * cell.x, cell_size * cell.z};
}
constexpr Vec2 centre_of(Cell cell) {
  return corner_of(cell) + Vec2{cell_size, cell_size} / 2;
}

// The square of cells under a structure.
struct Footprint {
  Cell corner;
  std::int32_t side = 0;

  static constexpr Footprint nearest(Vec2 place, std::int32_t side) {
    const Length back = cell_size * (side - 1) / 2;
    return {cell_at(place - Vec2{back, back}), side};
  }
  constexpr Vec2 centre() const { return corner_of(corner) + Vec2{cell_size, cell_size} * side / 2; }

  constexpr void for_each(auto&& visit) const {
    for (std::int32_t z = 0; z < side; ++z) {
      for (std::int32_t x = 0; x < side; ++x) visit(corner + Cell{x, z});
    }
  }
};

// A value for each square of a grid, of cells or of anything larger.
template <class T>
class Raster {
 public:
  Raster() = default;
  explicit Raster(Cell size, const T& value = {})
      : size_(size), values_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.z), value) {}

  Cell size() const { return size_; }
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.z >= 0 && cell.x < size_.x && cell.z < size_.z;
  }
  T& operator[](Cell cell) { return values_[index_of(cell)]; }
  const T& operator[](Cell cell) const { return values_[index_of(cell)]; }
  std::vector<T>& values() { return values_; }
  const std::vector<T>& values() const { return values_; }
  bool operator==(const Raster&) const = default;

  void for_each_cell(auto&& visit) const {
    for (std::int32_t z = 0; z < size_.z; ++z) {
      for (std::int32_t x = 0; x < size_.x; ++x) visit(Cell{x, z});
    }
  }

 private:
  std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.z) * static_cast<std::size_t>(size_.x) +
           static_cast<std::size_t>(cell.x);
  }

  Cell size_;
  std::vector<T> values_;
};

// The cells at exactly that many king's moves from a centre, until `visit` returns true.
constexpr bool any_in_ring(Cell centre, std::int32_t ring, auto&& visit) {
  if (ring == 0) return visit(centre);
  for (std::int32_t along = -ring; along < ring; ++along) {
    if (visit(centre + Cell{along, -ring}) || visit(centre + Cell{ring, along}) ||
        visit(centre + Cell{-along, ring}) || visit(centre + Cell{-ring, -along})) {
      return true;
    }
  }
  return false;
}

// For an offset in that ring, the one in the ring before it that is nearest to the line from the centre.
constexpr Cell towards_centre(Cell offset, std::int32_t ring) {
  const auto shrink = [ring](std::int32_t along) {
    return along - (2 * along > ring ? 1 : 0) + (2 * along < -ring ? 1 : 0);
  };
  return {shrink(offset.x), shrink(offset.z)};
}

}  // namespace muster::sim

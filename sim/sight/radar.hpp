#pragma once

#include <limits>

#include "sim/ground/terrain.hpp"
#include "sim/rules.hpp"

namespace muster::sim {

// For each radar patch, the altitude above which something is detected.
class RadarCoverage {
 public:
  static constexpr Length uncovered{std::numeric_limits<std::int32_t>::max()};

  explicit RadarCoverage(const Terrain& terrain);

  void clear();
  // Where radars overlap, the lower floor wins.
  void add(Vec2 place, Radar radar);
  Length floor_at(Vec2 place) const;
  // Of one radar alone, whatever has been added.
  Length floor_of(Vec2 station, Radar radar, Vec2 place) const;

 private:
  Raster<Length> highest_post_;
  Raster<Length> floor_;
  Raster<Length> one_radar_;
};

}  // namespace muster::sim

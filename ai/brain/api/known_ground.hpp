#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ai/brain/api/picture.hpp"
#include "sim/ground/regions.hpp"
#include "sim/ground/terrain.hpp"

namespace muster::ai::brain {

// The terrain with those structures on it that a picture shows. Given them all, it answers as the World does.
class KnownGround {
 public:
  KnownGround(const sim::Scenario& scenario, const sim::Terrain& terrain)
      : scenario_(scenario), terrain_(terrain), built_on_(terrain.size()) {}

  void lay_out(const Picture& picture);

  // Where a structure asked for at that place would stand, if it can.
  std::optional<sim::Vec2> site_for(const sim::UnitType& type, sim::Vec2 place) const;

  // These are for Mobility::ground and Mobility::ship.
  const sim::Regions& regions(sim::Mobility mobility);
  // The place's cell, or one beside the structure that stands on it.
  sim::Cell beside(sim::Mobility mobility, sim::Vec2 place);
  bool reachable(sim::Mobility mobility, sim::Vec2 from, sim::Vec2 to);

 private:
  using Plot = std::array<std::int32_t, 3>;  // A footprint's x, z and side.

  void mark(const Plot& plot, bool built_on);
  bool is_open(sim::Mobility mobility, sim::Cell cell) const;

  const sim::Scenario& scenario_;
  const sim::Terrain& terrain_;
  std::vector<Plot> plots_;  // Sorted.
  sim::Raster<std::uint8_t> built_on_;
  // Worked out when first asked for.
  std::optional<sim::Regions> land_;
  std::optional<sim::Regions> sea_;
};

}  // namespace muster::ai::brain

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/math/angle.hpp"

namespace muster::frontline {

// Copies of a place, turned evenly about a map's centre. Half and quarter turns are exact.
class Symmetry {
 public:
  Symmetry(sim::Vec2 map_size, std::int32_t copies) : centre_(map_size / 2) {
    // Each copy is as far from those before it as can be, so that a match with few seats spreads them out.
    std::int32_t odd = copies;
    while (odd % 2 == 0) odd /= 2;
    std::vector<std::int32_t> order;
    order.reserve(static_cast<std::size_t>(copies));
    for (std::int32_t step = 0; step < odd; ++step) order.push_back(step);
    for (std::int32_t half = odd; half < copies; half *= 2) {
      std::vector<std::int32_t> doubled;
      for (const std::int32_t step : order) doubled.insert(doubled.end(), {step, step + half});
      order = std::move(doubled);
    }
    for (const std::int32_t step : order) turns_.push_back({step * sim::Angle::per_turn / copies});
  }

  std::size_t copies() const { return turns_.size(); }
  // The first copy is the original.
  sim::Turn turn(std::size_t copy) const { return turns_[copy]; }

  sim::Vec2 image(sim::Vec2 place, std::size_t copy) const {
    constexpr std::int32_t quarter = sim::Angle::per_turn / 4;
    sim::Vec2 offset = place - centre_;
    const sim::Turn rest{turn(copy).raw % quarter};
    if (rest.raw != 0) offset = sim::rotated(offset, sim::Angle{} + rest);
    for (std::int32_t done = 0; done < turn(copy).raw / quarter; ++done) offset = {-offset.z, offset.x};
    return centre_ + offset;
  }

 private:
  sim::Vec2 centre_;
  std::vector<sim::Turn> turns_;
};

}  // namespace muster::frontline

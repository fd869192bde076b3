#pragma once

#include <cstddef>
#include <cstdint>

#include "games/frontline/picture/canvas.hpp"
#include "sim/ground/terrain.hpp"
#include "sim/scenario.hpp"
#include "sim/state.hpp"

namespace muster::frontline {

// Pixels along a picture's longer side.
inline constexpr std::uint32_t min_picture_size = 64;
inline constexpr std::uint32_t max_picture_size = 8192;

// Also of the start with that number.
Colour seat_colour(std::size_t seat);

// Draws a map from above, north up. The ground is drawn once and serves every picture.
class Painter {
 public:
  Painter(const sim::Map& map, const sim::Terrain& terrain, std::uint32_t size);

  // With numbered starts and the neutral units.
  Canvas preview(const sim::Map& map) const;
  // Everything in a match on this map, with no fog.
  Canvas picture(const sim::Scenario& scenario, const sim::State& state) const;

  Point point_of(sim::Vec2 place) const { return {pixels(place.x), pixels(place.z)}; }

 private:
  double pixels(sim::Length length) const { return length.raw * scale_; }
  void paint_ground(const sim::Terrain& terrain);
  void paint_line(const sim::Line& line, double half_width, Colour colour);
  void paint_unit(Canvas& canvas, const sim::Scenario& scenario, const sim::Units& units, sim::Row row) const;
  void paint_rounds(Canvas& canvas, const sim::State& state) const;

  double scale_;  // Pixels to a step of Length.
  Canvas ground_;
};

}  // namespace muster::frontline

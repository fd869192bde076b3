#include "games/frontline/picture/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace muster::frontline {
namespace {

using sim::Ground;
using sim::Length;
using sim::Mobility;
using sim::Vec2;
using sim::world_units;

constexpr Colour black{16, 16, 20};
constexpr Colour white{255, 255, 255};
constexpr Colour shallows{128, 182, 196};
constexpr Colour water{66, 130, 180};
constexpr Colour deep_water{30, 72, 126};
constexpr Colour sand{200, 190, 146};
constexpr Colour grass{118, 146, 96};
constexpr Colour upland{176, 168, 120};
constexpr Colour cliff{96, 78, 68};
constexpr Colour road{186, 176, 156};
constexpr Colour metal{255, 226, 120};
constexpr Colour neutral{200, 200, 200};
constexpr Colour wreck{62, 54, 48};
constexpr Colour flame{255, 150, 40};

double as_units(Length length) {
  return static_cast<double>(length.raw) / Length::per_unit;
}

Colour colour_of_ground(const sim::Terrain& terrain, Vec2 place) {
  const sim::Cell cell = cell_at(place);
  const double height = as_units(terrain.height_at(place));
  if (terrain.is(cell, Ground::sailable)) return mixed(water, deep_water, -height / 60);
  if (terrain.is(cell, Ground::wet)) return shallows;
  Colour colour = height < 12 ? mixed(sand, grass, height / 12) : mixed(grass, upland, (height - 20) / 80);
  if (!terrain.is(cell, Ground::drivable)) colour = cliff;
  // Lit from the north-west.
  constexpr Vec2 step{world_units(6), world_units(6)};
  const double rise = as_units(terrain.height_at(place + step) - terrain.height_at(place - step)) / 17;
  return mixed(colour, rise > 0 ? white : black, std::min(std::abs(rise) * 0.55, 0.3));
}

// Clockwise, as (ahead, right) in radii.
std::vector<Point> outline_of(Mobility mobility) {
  switch (mobility) {
    case Mobility::structure: return {{0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}, {-0.9, -0.9}};
    case Mobility::ground: return {{1.1, 0}, {0.5, 0.7}, {-0.8, 0.7}, {-0.8, -0.7}, {0.5, -0.7}};
    case Mobility::ship: return {{1.4, 0}, {0.4, 0.5}, {-1.1, 0.4}, {-1.1, -0.4}, {0.4, -0.5}};
    case Mobility::train: return {{1, -0.45}, {1, 0.45}, {-1, 0.45}, {-1, -0.45}};
    case Mobility::plane: return {{1.5, 0}, {-0.9, 1}, {-0.9, -1}};
    case Mobility::helicopter: return {{0.9, 0}, {0.2, 0.6}, {-1.4, 0}, {0.2, -0.6}};
  }
  return {};
}

std::vector<Point> placed(std::vector<Point> outline, Point centre, double radius, sim::Angle heading) {
  const double angle = heading.raw * 2 * std::numbers::pi / sim::Angle::per_turn;
  const Point ahead{std::cos(angle) * radius, std::sin(angle) * radius};
  for (Point& corner : outline) {
    corner = {centre.x + corner.x * ahead.x - corner.y * ahead.y,
              centre.y + corner.x * ahead.y + corner.y * ahead.x};
  }
  return outline;
}

}  // namespace

Colour seat_colour(std::size_t seat) {
  constexpr std::array<Colour, 8> hues{{{235, 50, 45},
                                        {40, 110, 255},
                                        {250, 215, 30},
                                        {190, 70, 230},
                                        {40, 225, 225},
                                        {255, 135, 20},
                                        {120, 245, 60},
                                        {255, 130, 190}}};
  constexpr std::array<double, 4> fading{0, 0.4, 0.5, 0.65};
  const std::size_t round = seat / hues.size() % fading.size();
  return mixed(hues[seat % hues.size()], round % 2 == 0 ? white : black, fading[round]);
}

Painter::Painter(const sim::Map& map, const sim::Terrain& terrain, std::uint32_t size)
    : scale_(static_cast<double>(size) / std::max(map.size.x, map.size.z).raw),
      ground_(static_cast<int>(std::lround(pixels(map.size.x))),
              static_cast<int>(std::lround(pixels(map.size.z)))) {
  paint_ground(terrain);
  const double road_width = std::max(pixels(sim::Terrain::road_half_width), 1.2);
  for (const sim::Line& line : map.roads) paint_line(line, road_width, mixed(road, black, 0.35));
  for (const sim::Line& line : map.roads) paint_line(line, road_width - 0.8, road);
  const double rail_width = std::max(pixels(world_units(8)), 1.2);
  for (const sim::Line& line : map.rails) paint_line(line, rail_width, wreck);
  for (const sim::Line& line : map.rails) paint_line(line, rail_width / 3, neutral);
  const double spot_radius = std::max(pixels(sim::cell_size), 2.0);
  for (const Vec2 spot : map.metal_spots) {
    ground_.disc(point_of(spot), spot_radius + 1, black);
    ground_.disc(point_of(spot), spot_radius, metal);
  }
}

void Painter::paint_ground(const sim::Terrain& terrain) {
  const auto middle_of = [&](int pixel) { return Length{static_cast<std::int32_t>((pixel + 0.5) / scale_)}; };
  const Vec2 last = corner_of(terrain.size()) - Vec2{Length{1}, Length{1}};
  for (int y = 0; y < ground_.height(); ++y) {
    for (int x = 0; x < ground_.width(); ++x) {
      ground_.at(x, y) =
          colour_of_ground(terrain, {std::min(middle_of(x), last.x), std::min(middle_of(y), last.z)});
    }
  }
}

void Painter::paint_line(const sim::Line& line, double half_width, Colour colour) {
  for (std::size_t leg = 1; leg < line.size(); ++leg) {
    ground_.line(point_of(line[leg - 1]), point_of(line[leg]), half_width, colour);
  }
}

Canvas Painter::preview(const sim::Map& map) const {
  Canvas canvas = ground_;
  for (const sim::NeutralUnit& unit : map.neutrals) {
    const auto square = placed(outline_of(Mobility::structure), point_of(unit.position),
                               std::max(pixels(sim::cell_size), 2.0), {});
    canvas.polygon(square, 1, black);
    canvas.polygon(square, 0, neutral);
  }
  const double radius = std::max(canvas.width(), canvas.height()) / 80.0;
  for (unsigned start = 0; start < map.starts.size(); ++start) {
    const Point centre = point_of(map.starts[start].position);
    canvas.polygon(placed({{1.7, 0}, {0.6, 0.8}, {0.6, -0.8}}, centre, radius, map.starts[start].facing), 0,
                   black);
    canvas.disc(centre, radius + 1, black);
    canvas.disc(centre, radius, seat_colour(start));
    canvas.disc(centre, radius * 0.75, white);
    canvas.number(centre, start, radius * 0.75, radius / 15, black);
  }
  return canvas;
}

void Painter::paint_unit(Canvas& canvas, const sim::Scenario& scenario, const sim::Units& units,
                         sim::Row row) const {
  const sim::UnitType& type = scenario.rules[units.type[row]];
  const Colour colour =
      units.seat[row] == scenario.neutral_seat() ? neutral : seat_colour(index_of(units.seat[row]));
  const Point centre = point_of(units.position[row]);
  const double radius = std::max(pixels(type.radius), 2.0);
  const auto outline = placed(outline_of(type.mobility), centre, radius,
                              type.is_structure() ? sim::Angle{} : units.heading[row]);
  if (units.work_left[row] > 0) {
    Point from = outline.back();
    for (const Point to : outline) canvas.line(std::exchange(from, to), to, 0.8, colour);
    return;
  }
  const double hurt = 1 - static_cast<double>(units.health[row]) / type.health;
  canvas.polygon(outline, 0.8, type.is_aircraft() ? white : black);
  canvas.polygon(outline, 0, mixed(colour, black, hurt / 2));
  if (type.mobility == Mobility::helicopter) canvas.ring(centre, radius * 1.2, 0.4, white);
  if (type.commander) canvas.ring(centre, radius * 2, 0.8, white);
  if (type.build_power > 0) {
    canvas.disc(centre, radius / 3, white);
  } else if (type.on_metal_spot) {
    canvas.disc(centre, radius / 2, metal);
  } else if (type.is_structure() && type.is_armed()) {
    canvas.disc(centre, radius / 2, black);
  }
}

void Painter::paint_rounds(Canvas& canvas, const sim::State& state) const {
  for (const sim::Vec3& place : state.projectiles.position) canvas.disc(point_of(place.ground), 0.9, white);
  for (const Vec2 place : state.shells.place) canvas.ring(point_of(place), 3, 0.4, flame);
  for (const sim::Vec3& place : state.decoys.position) canvas.disc(point_of(place.ground), 1.2, metal);
  for (sim::Row row = 0; row < state.missiles.size(); ++row) {
    const Vec2 head = state.missiles.position[row].ground;
    canvas.line(point_of(head - state.missiles.velocity[row].ground * 4), point_of(head), 0.6, white);
    canvas.disc(point_of(head), 1.8, flame);
  }
}

Canvas Painter::picture(const sim::Scenario& scenario, const sim::State& state) const {
  Canvas canvas = ground_;
  for (sim::Row row = 0; row < state.wrecks.size(); ++row) {
    const Point at = point_of(state.wrecks.position[row]);
    const double arm = std::max(pixels(scenario.rules[state.wrecks.type[row]].radius) * 0.6, 1.5);
    canvas.line({at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}, 0.6, wreck);
    canvas.line({at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}, 0.6, wreck);
  }
  // From the ground up.
  for (const Mobility layer : {Mobility::structure, Mobility::ship, Mobility::train, Mobility::ground,
                               Mobility::helicopter, Mobility::plane}) {
    for (sim::Row row = 0; row < state.units.size(); ++row) {
      if (scenario.rules[state.units.type[row]].mobility == layer &&
          state.units.posture[row] != sim::Posture::carried) {
        paint_unit(canvas, scenario, state.units, row);
      }
    }
  }
  paint_rounds(canvas, state);
  return canvas;
}

}  // namespace muster::frontline

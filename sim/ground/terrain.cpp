#include "sim/ground/terrain.hpp"

#include <algorithm>
#include <array>

namespace muster::sim {
namespace {

constexpr std::uint8_t bit(Ground kind) {
  return static_cast<std::uint8_t>(kind);
}

// The cells of a grid that could lie within reach of a segment.
struct Box {
  Box(Vec2 from, Vec2 to, Length reach, Cell size) {
    const Cell low = cell_at({std::min(from.x, to.x) - reach, std::min(from.z, to.z) - reach});
    const Cell high = cell_at({std::max(from.x, to.x) + reach, std::max(from.z, to.z) + reach});
    first = {std::max(low.x, 0), std::max(low.z, 0)};
    last = {std::min(high.x + 1, size.x - 1), std::min(high.z + 1, size.z - 1)};
  }

  std::int64_t area() const { return std::int64_t{last.x - first.x + 1} * (last.z - first.z + 1); }

  void for_each(auto&& visit) const {
    for (std::int32_t z = first.z; z <= last.z; ++z) {
      for (std::int32_t x = first.x; x <= last.x; ++x) visit(Cell{x, z});
    }
  }

  Cell first;
  Cell last;
};

// A segment whose length is worked out once, for many questions.
class Stretch {
 public:
  Stretch(Vec2 from, Vec2 to) : from_(from), run_(to - from), length_(length(run_)) {}

  Area squared_distance(Vec2 place) const {
    const Vec2 offset = place - from_;
    if (length_ == Length{}) return squared(offset);
    return squared(offset -
                   scaled(run_, std::clamp(dot(offset, run_) / length_, Length{}, length_), length_));
  }

 private:
  Vec2 from_;
  Vec2 run_;
  Length length_;
};

// From 1 inside the radius to 0 at the foot of the slope, with no kink at either end.
Length weight_of(const Landform& landform, Area squared_distance) {
  constexpr Length one = world_units(1);
  if (squared_distance <= squared(landform.radius)) return one;
  if (squared_distance >= squared(landform.radius + landform.slope)) return {};
  const Length t = (landform.radius + landform.slope - root(squared_distance)) * one / landform.slope;
  return (t * t / one) * (one * 3 - t * 2) / one;
}

}  // namespace

Terrain::Terrain(const Map& map, const Rules& rules)
    : posts_(cell_at(map.size) + Cell{1, 1}, map.base_height), ground_(cell_at(map.size)) {
  for (const Landform& landform : map.landforms) shape(landform);
  const auto [lowest, highest] = std::ranges::minmax(posts_.values());
  highest_ = std::max(highest, deck_height);
  level_ = lowest == highest;
  classify(rules);
  for (const Line& road : map.roads) lay(road, road_half_width, bit(Ground::road) | bit(Ground::drivable));
  for (const Line& rail : map.rails) lay(rail, cell_size, bit(Ground::rail));
}

void Terrain::shape(const Landform& landform) {
  const Stretch stretch(landform.from, landform.to);
  Box(landform.from, landform.to, landform.radius + landform.slope, posts_.size()).for_each([&](Cell post) {
    Length& height = posts_[post];
    const Length change = landform.mode == Landform::Mode::raise ? landform.height : landform.height - height;
    height += change * weight_of(landform, stretch.squared_distance(corner_of(post))) / world_units(1);
    height = std::clamp(height, -max_terrain_height, max_terrain_height);
  });
}

void Terrain::classify(const Rules& rules) {
  ground_.for_each_cell([&](Cell cell) {
    const auto [low, high] = std::ranges::minmax(std::array{
        posts_[cell], posts_[cell + Cell{1, 0}], posts_[cell + Cell{0, 1}], posts_[cell + Cell{1, 1}]});
    if (low < Length{}) {
      ground_[cell] = high <= -rules.ship_depth ? bit(Ground::wet) | bit(Ground::sailable) : bit(Ground::wet);
    } else if (high - low <= rules.max_slope) {
      ground_[cell] = bit(Ground::drivable);
    }
  });
}

void Terrain::lay(const Line& line, Length half_width, std::uint8_t kinds) {
  for (std::size_t leg = 1; leg < line.size(); ++leg) {
    const Stretch stretch(line[leg - 1], line[leg]);
    Box(line[leg - 1], line[leg], half_width, ground_.size()).for_each([&](Cell cell) {
      if (stretch.squared_distance(centre_of(cell)) <= squared(half_width)) ground_[cell] |= kinds;
    });
  }
}

Length Terrain::height_at(Vec2 place) const {
  if (level_) return posts_.values().front();
  const Vec2 edge = corner_of(size()) - Vec2{Length{1}, Length{1}};
  place = {std::clamp(place.x, Length{}, edge.x), std::clamp(place.z, Length{}, edge.z)};
  const Cell cell = cell_at(place);
  const Vec2 inside = place - corner_of(cell);
  const auto blend = [](Length a, Length b, Length along) { return a + (b - a) * along / cell_size; };
  return blend(blend(posts_[cell], posts_[cell + Cell{1, 0}], inside.x),
               blend(posts_[cell + Cell{0, 1}], posts_[cell + Cell{1, 1}], inside.x), inside.z);
}

Length Terrain::footing_at(Vec2 place) const {
  const Length height = height_at(place);
  return height < deck_height && is(cell_at(place), Ground::wet) ? deck_height : height;
}

bool Terrain::clear_between(Vec3 from, Vec3 to) const {
  if (level_ || std::min(from.y, to.y) >= highest_) return true;
  const Vec3 run = to - from;
  const std::int32_t steps = std::max(abs(run.ground.x), abs(run.ground.z)).raw / cell_size.raw + 1;
  const Vec3 stride = run / steps;
  for (std::int32_t step = 1; step < steps; ++step) {
    from += stride;
    if (from.y < height_at(from.ground)) return false;
  }
  return true;
}

std::int64_t terrain_work(const Map& map) {
  const Cell size = cell_at(map.size) + Cell{1, 1};
  std::int64_t work = 0;
  for (const Landform& form : map.landforms)
    work += Box(form.from, form.to, form.radius + form.slope, size).area();
  for (const auto* lines : {&map.roads, &map.rails}) {
    for (const Line& line : *lines) {
      for (std::size_t leg = 1; leg < line.size(); ++leg) {
        work += Box(line[leg - 1], line[leg], Terrain::road_half_width, size).area();
      }
    }
  }
  return work;
}

}  // namespace muster::sim

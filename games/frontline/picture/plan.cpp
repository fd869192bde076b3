#include "games/frontline/picture/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "games/frontline/mission/geometry.hpp"
#include "games/frontline/picture/lettering.hpp"

namespace muster::frontline {
namespace {

using sim::Vec2;

constexpr Colour plan_ink{16, 16, 20};
constexpr Colour plan_paper{255, 255, 255};
constexpr Colour plan_gold{255, 205, 40};
constexpr Colour plan_grey{70, 70, 76};

enum class Pen { solid, dashed };

Point on_circle(Point centre, double radius, double angle) {
  return {centre.x + (radius * std::cos(angle)), centre.y + (radius * std::sin(angle))};
}

class PlanPainter {
 public:
  PlanPainter(const Painter& painter, const sim::Scenario& scenario, Canvas canvas)
      : painter_(&painter),
        scenario_(&scenario),
        mission_(&scenario.mission.value()),
        canvas_(std::move(canvas)),
        dot_(std::max(std::max(canvas_.width(), canvas_.height()) / 1024.0, 0.7)) {}

  Canvas draw(const PlanNames& names) && {
    const sim::Map& map = scenario_->map;
    draw_grid();
    for (const sim::Holding& holding : map.holdings)
      stroke(corners_of(holding.north_west, holding.south_east), seat_colour(holding.start), Pen::dashed,
             0.5);
    for (std::size_t zone = 0; zone < mission_->zones.size(); ++zone)
      draw_zone(mission_->zones[zone], names.zones[zone]);
    for (const sim::Marker& marker : mission_->markers) draw_marker(marker);
    std::size_t role = 0;
    for (const sim::Group& group : map.groups) {
      draw_group(group, mission_->roles[role], names.roles[role]);
      ++role;
    }
    for (const sim::Train& train : map.trains) {
      const sim::Group head{.start = train.start,
                            .front = {map.rails[train.rail].front(), {}},
                            .units = {},
                            .spacing = {},
                            .task = train.task};
      draw_group(head, mission_->roles[role], names.roles[role]);
      ++role;
    }
    for (const sim::Objective& objective : mission_->objectives) draw_objective(objective);
    labels_.push_back({at(map.starts.front().position), "start", seat_colour(0)});
    for (const Label& label : labels_) write(label);
    return std::move(canvas_);
  }

 private:
  struct Label {
    Point beside;
    std::string text;
    Colour colour;
  };
  struct Box {
    Point top_left;
    Point size;
  };

  Point at(Vec2 place) const { return painter_->point_of(place); }
  double pixels(sim::Length length) const { return at({length, {}}).x; }

  std::vector<Point> corners_of(Vec2 from, Vec2 to) const {
    return {at(from), at({to.x, from.z}), at(to), at({from.x, to.z}), at(from)};
  }

  void stroke(const std::vector<Point>& path, Colour colour, Pen pen, double weight = 1) {
    const double dash = 7 * dot_;
    for (std::size_t leg = 1; leg < path.size(); ++leg) {
      const Point from = path[leg - 1];
      const Point run{path[leg].x - from.x, path[leg].y - from.y};
      const double angle = std::atan2(run.y, run.x);
      const double length = std::hypot(run.x, run.y);
      // In pieces either way, since a line costs its whole bounding box.
      for (int piece = 0; piece * dash < length; piece += pen == Pen::dashed ? 2 : 1) {
        canvas_.line(on_circle(from, piece * dash, angle),
                     on_circle(from, std::min((piece + 1) * dash, length), angle), weight * dot_, colour);
      }
    }
  }

  // The sectors' edges, with their coordinates.
  void draw_grid() {
    const Vec2 size = scenario_->map.size;
    const std::int32_t every = pixels(sim::sector_size) < 48 * dot_ ? 4 : 1;
    const auto mark = [&](Vec2 from, Vec2 to, sim::Length coordinate) {
      stroke({at(from), at(to)}, plan_ink, Pen::solid, -0.3 / dot_);
      write_text(canvas_, {at(from).x + (4 * dot_), at(from).y + (4 * dot_)},
                 std::to_string(coordinate.whole_units()), 8 * dot_, 0.5 * dot_, plan_ink);
    };
    for (sim::Length x = sim::sector_size * every; x < size.x; x += sim::sector_size * every)
      mark({x, {}}, {x, size.z}, x);
    for (sim::Length z = sim::sector_size * every; z < size.z; z += sim::sector_size * every)
      mark({{}, z}, {size.x, z}, z);
  }

  void draw_zone(const sim::Zone& zone, const std::string& name) {
    std::vector<Point> outline = corners_of(zone.north_west, zone.south_east);
    if (zone.shape == sim::Zone::Shape::radial) {
      outline.clear();
      // On a diagonal, the octagonal distance is 5/4 of either side's.
      const std::array reach{1.0, 0.8 * std::numbers::sqrt2};
      for (unsigned corner = 0; corner <= 8; ++corner)
        outline.push_back(on_circle(at(zone.centre), pixels(zone.radius) * reach.at(corner % 2),
                                    (corner + 6.0) * std::numbers::pi / 4));
    }
    stroke(outline, plan_paper, zone.label.empty() ? Pen::dashed : Pen::solid, 0.8);
    labels_.push_back({outline.front(), name, plan_grey});
  }

  void draw_marker(const sim::Marker& marker) {
    const Colour colour = seat_colour(index_of(marker.seat));
    const bool recon = marker.kind == sim::Marker::Kind::recon;
    canvas_.ring(at(marker.place), 4 * dot_, dot_, colour);
    if (recon) canvas_.ring(at(marker.place), pixels(marker.range), 0.1, colour);
    labels_.push_back({at(marker.place), recon ? "recon" : "laser", colour});
  }

  void draw_route(const sim::Group& group, Colour colour, Pen pen) {
    const std::vector<Vec2> places = mission::path_of(group);
    for (std::size_t leg = 1; leg < places.size(); ++leg) {
      const Point from = at(places[leg - 1]);
      const Point to = at(places[leg]);
      stroke({from, to}, colour, pen);
      const double back = std::atan2(from.y - to.y, from.x - to.x);
      stroke({on_circle(to, 10 * dot_, back - 0.4), to, on_circle(to, 10 * dot_, back + 0.4)}, colour,
             Pen::solid);
    }
    for (const sim::Waypoint& waypoint : group.task.route) {
      if (waypoint.battle) labels_.push_back({at(waypoint.place), "battle", colour});
    }
    for (const Vec2 target : group.task.targets) canvas_.ring(at(target), 7 * dot_, dot_, colour);
  }

  void draw_group(const sim::Group& group, const sim::Role& role, const std::string& name) {
    const Colour colour = seat_colour(group.start);
    draw_route(group, colour, role.waits ? Pen::dashed : Pen::solid);
    for (std::size_t n = 0; role.waits && n < group.units.size(); ++n) {
      const double radius = pixels(scenario_->rules[group.units[n]].radius);
      canvas_.ring(at(place_in_group(group, n)), radius + (3 * dot_), 0.4 * dot_, plan_paper);
    }
    if (name.empty()) return;
    const bool wrecked = !role.health_percent.empty() && role.health_percent.front() == 0;
    labels_.push_back({at(group.front.position),
                       name + (wrecked ? " - wrecked" : "") + (role.waits ? " - waits" : ""), colour});
  }

  void draw_objective(const sim::Objective& objective) {
    if (!objective.place) return;
    std::vector<Point> diamond;
    for (int corner = 0; corner <= 4; ++corner)
      diamond.push_back(on_circle(at(*objective.place), 22 * dot_, corner * std::numbers::pi / 2));
    stroke(diamond, plan_gold, objective.required ? Pen::solid : Pen::dashed);
  }

  bool is_free(const Box& box) const {
    return std::ranges::none_of(written_, [&](const Box& other) {
      return box.top_left.x < other.top_left.x + other.size.x &&
             other.top_left.x < box.top_left.x + box.size.x &&
             box.top_left.y < other.top_left.y + other.size.y &&
             other.top_left.y < box.top_left.y + box.size.y;
    });
  }

  // Above what it names, or else in the nearest free line above or below.
  Box room_for(Point beside, Point size) const {
    const auto on_line = [&](int line) {
      const double x = std::min(beside.x - (size.x / 2), canvas_.width() - size.x);
      const double y = std::min(beside.y + ((line - 0.5) * (size.y + dot_)), canvas_.height() - size.y);
      return Box{{std::max(x, 0.0), std::max(y, 0.0)}, size};
    };
    for (const int line : {-2, 2, -3, 3, -4, 4}) {
      if (is_free(on_line(line))) return on_line(line);
    }
    return on_line(-2);
  }

  void write(const Label& label) {
    const double height = 8 * dot_;
    const double margin = 3 * dot_;
    const Box box =
        room_for(label.beside, {width_of_text(label.text, height) + (2 * margin), height + (2 * margin)});
    written_.push_back(box);
    const double middle = box.top_left.y + (box.size.y / 2);
    stroke({label.beside, {label.beside.x, middle}}, plan_ink, Pen::solid, 0.1);
    const Point inside{box.top_left.x + margin, box.top_left.y + margin};
    const Point far{box.top_left.x + box.size.x - margin, inside.y + height};
    canvas_.polygon(std::array{inside, Point{far.x, inside.y}, far, Point{inside.x, far.y}}, margin,
                    mixed(label.colour, plan_ink, 0.4));
    write_text(canvas_, inside, label.text, height, 0.6 * dot_, plan_paper);
  }

  const Painter* painter_;
  const sim::Scenario* scenario_;
  const sim::Mission* mission_;
  Canvas canvas_;
  // A pixel of a picture of the usual size.
  double dot_;
  std::vector<Label> labels_;
  std::vector<Box> written_;
};

}  // namespace

Canvas draw_plan(const Painter& painter, const sim::Scenario& scenario, const sim::State& state,
                 const PlanNames& names) {
  return PlanPainter(painter, scenario, painter.picture(scenario, state)).draw(names);
}

}  // namespace muster::frontline

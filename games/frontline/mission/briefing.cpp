#include "games/frontline/mission/briefing.hpp"

#include <algorithm>

#include "games/frontline/content/map_frame.hpp"
#include "games/frontline/mission/geometry.hpp"

namespace muster::frontline::mission {
namespace {

using sim::Vec2;
using Mark = v1::Briefing::Mark;
using Marks = google::protobuf::RepeatedPtrField<Mark>;

constexpr std::int32_t sketch_side = 64;
// What is past these is left off the sketch.
constexpr int max_sketch_marks = 64;
constexpr std::size_t max_sketch_points = 512;

std::uint32_t sketch_units(sim::Length length) {
  return static_cast<std::uint32_t>(length.whole_units());
}

class MarkList {
 public:
  explicit MarkList(Marks* marks) : marks_(marks) {}

  void add(const char* kind, const std::string& label, const std::vector<Vec2>& points,
           sim::Length radius = {}) {
    if (marks_->size() == max_sketch_marks || points_ + points.size() > max_sketch_points) return;
    points_ += points.size();
    Mark& mark = *marks_->Add();
    mark.set_kind(kind);
    mark.set_label(label);
    mark.set_radius(sketch_units(radius));
    for (const Vec2 point : points) {
      mark.add_points(sketch_units(point.x));
      mark.add_points(sketch_units(point.z));
    }
  }

 private:
  Marks* marks_;
  std::size_t points_ = 0;
};

void sketch_land(v1::Briefing::Sketch& sketch, const sim::Map& map, const sim::Terrain& terrain) {
  const sim::Length longer = std::max(map.size.x, map.size.z);
  const auto squares = [&](sim::Length side) {
    return static_cast<std::int32_t>(std::int64_t{side.raw} * sketch_side / longer.raw);
  };
  const sim::Cell grid{squares(map.size.x), squares(map.size.z)};
  sketch.set_east(sketch_units(map.size.x));
  sketch.set_south(sketch_units(map.size.z));
  sketch.set_columns(static_cast<std::uint32_t>(grid.x));
  sketch.set_rows(static_cast<std::uint32_t>(grid.z));
  // Or the gentlest swell of a flat map would look like a mountain.
  const std::int64_t top = std::max(terrain.highest(), sim::world_units(100)).raw;
  for (std::int32_t row = 0; row < grid.z; ++row) {
    for (std::int32_t column = 0; column < grid.x; ++column) {
      const sim::Length height = terrain.height_at(
          {map.size.x / (2 * grid.x) * ((2 * column) + 1), map.size.z / (2 * grid.z) * ((2 * row) + 1)});
      sketch.mutable_heights()->push_back(
          static_cast<char>(height.raw < 0 ? 0 : 1 + (std::int64_t{height.raw} * 254 / top)));
    }
  }
  MarkList ways(sketch.mutable_ways());
  for (const sim::Line& road : map.roads) ways.add("road", "", road);
  for (const sim::Line& rail : map.rails) ways.add("rail", "", rail);
}

void sketch_plan(v1::Briefing::Sketch& sketch, const Source& source, const Compiled& compiled) {
  MarkList marks(sketch.mutable_marks());
  marks.add("start", "Start", {source.start.position});
  for (const sim::Objective& objective : compiled.mission().objectives) {
    if (objective.assigned && objective.place) marks.add("objective", objective.text, {*objective.place});
  }
  for (const sim::Zone& zone : compiled.mission().zones) {
    if (zone.label.empty()) continue;
    const bool radial = zone.shape == sim::Zone::Shape::radial;
    marks.add("area", zone.label,
              radial ? std::vector{zone.centre} : std::vector{zone.north_west, zone.south_east}, zone.radius);
  }
  for (const std::size_t index : compiled.forces) {
    const Force& force = source.forces[index];
    if (force.label.empty() || force.wrecked.holds(compiled.situation)) continue;
    marks.add(source.is_friendly(force.owner) ? "friend" : "threat", force.label,
              {force.group.front.position});
    if (const std::vector<Vec2> path = path_of(force.group); path.size() > 1)
      marks.add("route", force.label, path);
  }
}

}  // namespace

v1::Briefing briefing_of(const Source& source, const Compiled& compiled, const sim::Terrain& terrain) {
  const sim::Mission& mission = compiled.mission();
  v1::Briefing briefing;
  briefing.set_title(mission.title);
  briefing.set_kind(source.facts.kind);
  for (const auto& [paragraph, when] : source.briefing) {
    if (when.holds(compiled.situation)) briefing.add_paragraphs(paragraph);
  }
  for (const sim::Objective& objective : mission.objectives) {
    if (!objective.assigned) continue;
    v1::Briefing::Objective& out = *briefing.add_objectives();
    out.set_text(objective.text);
    out.set_required(objective.required);
  }
  briefing.set_terrain(std::string(sim::climate_names.at(sim::index_of(mission.climate))));
  briefing.set_time_of_day(std::string(sim::time_of_day_names.at(sim::index_of(mission.time_of_day))));
  briefing.set_weather(std::string(sim::weather_names.at(sim::index_of(source.ground.weather))));
  briefing.set_difficulty(std::string(sim::difficulty_names.at(sim::index_of(mission.difficulty))));
  briefing.set_time_limit(mission.time_limit / sim::ticks_per_second);
  briefing.set_players(mission.players);
  briefing.set_most_players(source.facts.players);
  for (const sim::Side& side : mission.sides) briefing.add_sides(side.name);
  sketch_land(*briefing.mutable_sketch(), source.ground, terrain);
  sketch_plan(*briefing.mutable_sketch(), source, compiled);
  *briefing.mutable_equipment() = source.mission_rules.equipment;
  return briefing;
}

}  // namespace muster::frontline::mission

#include "games/frontline/mission/source_reader.hpp"

#include <algorithm>

#include "games/frontline/content/map_groups.hpp"

namespace muster::frontline::mission {
namespace {

constexpr std::size_t max_routes = 256;
constexpr std::size_t max_sides = 8;
constexpr Bounds any_area_radius{1, 8192};

}  // namespace

bool is_reserved_subject(std::string_view name) {
  return name == "neutral" || std::ranges::count(whole_subjects, name) > 0;
}

Names force_names(const Source& source) {
  Names names;
  for (const Force& force : source.forces) {
    if (!force.name.empty() && force.owner != Owner::neutral) names.push_back(force.name);
  }
  return names;
}

std::uint32_t force_named(const Source& source, std::string_view name) {
  return static_cast<std::uint32_t>(std::ranges::find(source.forces, name, &Force::name) -
                                    source.forces.begin());
}

std::optional<std::uint32_t> choose_force(const Section& section, std::string_view key,
                                          const Source& source) {
  const Names names = force_names(source);
  const auto chosen = section.choice(key, names);
  if (!chosen) return std::nullopt;
  return force_named(source, names[*chosen]);
}

SourceReader::SourceReader(const Section& top, const Section& points, Source& source)
    : top_(&top), source_(&source), frame_{&source.ground, &symmetry_, &points} {
  for (const std::string& name : points.keys()) frame_.numbers(points, name);
  read_counters();
  read_routes();
  read_areas();
  read_sides();
}

sim::Vec2 SourceReader::point(const Section& section, std::string_view key) const {
  return source_->ground.nearest_inside(frame_.pair(section, key));
}

std::vector<sim::Waypoint> SourceReader::waypoints(const Section& section, std::string_view key) const {
  const Section list = section.list(key, {1, sim::max_waypoints});
  std::vector<sim::Waypoint> route;
  for (const std::string& item : list.keys()) {
    route.push_back(list.is_mapping(item)
                        ? read_waypoint(list.child(item, {"at", "battle", "height"}), frame_)
                        : sim::Waypoint{frame_.pair(list, item)});
    route.back().place = source_->ground.nearest_inside(route.back().place);
  }
  return route;
}

std::vector<sim::Waypoint> SourceReader::route(const Section& section, std::string_view key) const {
  if (!section.is_word(key)) return waypoints(section, key);
  const auto named = section.choice(key, route_names_);
  return named ? routes_[*named] : std::vector<sim::Waypoint>{};
}

Condition SourceReader::condition(const Section& section, std::string_view key) const {
  if (!section.has(key)) return {};
  const std::string text = section.prose(key, max_word_bytes);
  if (text.empty()) return {};
  auto parsed = Condition::parse(text, source_->facts.counters);
  if (!parsed) {
    section.fault(key, parsed.error().message);
    return {};
  }
  for (const auto& clause : parsed->clauses) {
    for (const Comparison& comparison : clause) {
      if (comparison.variable < Variable::players)
        source_->facts.counters_read.insert(static_cast<std::uint32_t>(comparison.variable));
    }
  }
  return std::move(*parsed);
}

Owner SourceReader::owner(const Section& section, Owner fallback) const {
  if (!section.has("side")) return fallback;
  Names names = names_of(source_->sides);
  names.insert(names.end(), {"players", "neutral"});
  const auto chosen = section.choice("side", names);
  if (!chosen) return fallback;
  if (*chosen < source_->sides.size()) return static_cast<Owner>(*chosen);
  return names[*chosen] == "players" ? Owner::players : Owner::neutral;
}

Owner SourceReader::first_enemy() const {
  const std::vector<SideSource>& sides = source_->sides;
  return static_cast<Owner>(std::ranges::find(sides, false, &SideSource::ally) - sides.begin());
}

void SourceReader::read_counters() {
  const Section all = top_->optional_named("counters", sim::counter_count);
  CounterNames& counters = source_->facts.counters;
  for (const std::string& name : all.keys()) {
    const auto number =
        static_cast<std::uint32_t>(all.integer(name, {first_free_counter, sim::counter_count - 1}));
    const auto twin = std::ranges::find(counters, number, &CounterNames::value_type::second);
    if (twin != counters.end() && all.sound(name) && all.sound(twin->first))
      all.fault(name, fmt::format("has the same number as '{}'", twin->first));
    if (is_reserved_in_conditions(name)) {
      all.fault(name, "already means something in a condition; choose another name");
    } else {
      counters[name] = number;
    }
  }
}

void SourceReader::read_routes() {
  const Section all = top_->optional_named("routes", max_routes);
  route_names_ = all.keys();
  for (const std::string& name : route_names_) routes_.push_back(waypoints(all, name));
}

void SourceReader::read_areas() {
  const Section all = top_->optional_named("areas", sim::max_triggers);
  source_->area_names = all.keys();
  for (const std::string& name : all.keys()) {
    const Section section = all.child(name, {"at", "radius", "from", "to", "label"});
    sim::Zone& zone = source_->areas.emplace_back();
    if (section.has("label")) zone.label = section.text("label");
    if (section.has("at") || section.has("radius")) {
      section.refuse({"from", "to"}, "is for a rectangle, which has no 'at' or 'radius'");
      zone.centre = point(section, "at");
      zone.radius = section.decimal("radius", any_area_radius).length();
      continue;
    }
    const sim::Vec2 from = point(section, "from");
    const sim::Vec2 to = point(section, "to");
    zone.shape = sim::Zone::Shape::rectangle;
    zone.north_west = north_west_of(from, to);
    zone.south_east = south_east_of(from, to);
    if ((from.x == to.x || from.z == to.z) && section.sound_so_far())
      section.fault("to", "must differ from 'from' in both x and z");
  }
}

void SourceReader::read_sides() {
  const Section all = top_->optional_named("sides", max_sides);
  std::vector<SideSource>& sides = source_->sides;
  for (const std::string& name : all.keys()) {
    if (is_reserved_subject(name)) all.fault(name, "already means something; choose another name");
    const Section section = all.child(name, {"title", "ally", "computer", "at"});
    SideSource& side = sides.emplace_back();
    side.name = name;
    side.title = section.has("title") ? section.text("title") : name;
    side.ally = section.flag("ally");
    if (section.has("computer"))
      side.computer = section.choice("computer", as_names(sim::level_names), sim::Level::medium);
    if (section.has("at")) side.base = point(section, "at");
  }
  if (sim::index_of(first_enemy()) < sides.size()) return;
  all.refuse({"enemy"}, "is an ally, and the mission has no other side to be against the players");
  sides.push_back({.name = "enemy", .title = "Enemy"});
}

}  // namespace muster::frontline::mission

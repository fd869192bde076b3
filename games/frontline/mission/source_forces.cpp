// A mission's groups, actors and scenery.
#include <algorithm>

#include "games/frontline/content/map_groups.hpp"
#include "games/frontline/content/rules_parts.hpp"
#include "games/frontline/mission/source_reader.hpp"
#include "protocol/text.hpp"
#include "sim/doctrine/tasks.hpp"

namespace muster::frontline::mission {
namespace {

using sim::Mobility;
using sim::TaskKind;
using sim::UnitTypeId;

constexpr std::size_t max_forces = 1024;
constexpr std::int64_t max_alternatives = 12;
constexpr std::int64_t max_scenery_places = 64;
constexpr std::size_t max_variants = 256;

Section force_section(const Section& all, std::string_view key) {
  return all.child(
      key, {"unit",       "units",   "per_player", "weapons",      "one_of",       "side",    "at",
            "facing",     "columns", "spacing",    "rail",         "task",         "route",   "loop",
            "start_time", "targets", "subject",    "waits",        "health",       "wrecked", "dug_in",
            "protected",  "forbid",  "label",      "on_destroyed", "on_each_loss", "when",    "kind",
            "places",     "name",    "range"});
}

TaskKind usual_task(Mobility mobility) {
  switch (mobility) {
    case Mobility::ground: return TaskKind::tank_formation;
    case Mobility::train: return TaskKind::convoy;
    case Mobility::ship: return TaskKind::boats;
    default: return TaskKind::none;
  }
}

class ForceReader {
 public:
  explicit ForceReader(const SourceReader& reader)
      : reader_(&reader), source_(&reader.source()), type_names_(names_of(source_->rules.unit_types)) {}

  std::vector<WrittenForce> read() && {
    for (const std::string_view key : {"actors", "groups"}) {
      const Section all = reader_->top().optional_named(key, max_forces);
      for (const std::string& name : all.keys()) read_named(force_section(all, name), name, key == "actors");
    }
    const Section scenery = reader_->top().optional_list("scenery", max_forces);
    for (const std::string& item : scenery.keys()) read_scenery(force_section(scenery, item));
    std::size_t steps = 0;
    for (const WrittenForce& written : written_) {
      Force& force = source_->forces[written.index];
      find_subject(written.section, force);
      steps += largest(force) * steps_needed(force.group.task);
    }
    if (steps > sim::max_queued_per_seat) {
      reader_->top().fault("groups", fmt::format("have tasks of {} steps in all; the limit is {}", steps,
                                                 sim::max_queued_per_seat));
    }
    return std::move(written_);
  }

 private:
  const sim::UnitType& type_of(UnitTypeId id) const { return source_->rules[id]; }

  std::size_t largest(const Force& force) const {
    std::size_t most = 0;
    for (const Alternative& one : force.alternatives)
      most = std::max(most, one.units_for(source_->facts.players).size());
    return most;
  }

  std::vector<UnitTypeId> read_units(const Section& owner, std::string_view key) const {
    const Section section = owner.named(key, max_group_units);
    std::vector<UnitTypeId> units;
    for (const std::string& name : section.keys()) {
      const auto count = static_cast<std::size_t>(section.integer(name, {1, max_group_units}));
      if (const auto type = source_->rules.find_type(name)) {
        units.insert(units.end(), count, *type);
      } else {
        section.fault(name, "is not a unit type; " + suggestion(name, type_names_));
      }
    }
    if (section.keys().empty() && owner.sound(key)) owner.fault(key, "needs at least one unit");
    return units;
  }

  UnitTypeId variant_with(const Section& section, UnitTypeId base, std::size_t slot, sim::WeaponId weapon) {
    sim::UnitType type = type_of(base);
    type.weapons.at(slot) = weapon;
    type.name.resize(std::min(type.name.find(variant_mark), type.name.size()));
    const auto key = std::pair(type.name, type.weapons);
    if (const auto found = variants_.find(key); found != variants_.end()) return found->second;
    if (variants_.size() == max_variants) {
      section.fault("weapons", fmt::format("makes more than {} new unit types in all", max_variants));
      return base;
    }
    return variants_[key] = add_variant(source_->rules, std::move(type));
  }

  void rearm(const Section& section, Alternative& alternative) {
    if (!section.has("weapons")) return;
    const Section slots = section.child("weapons", {slot_names[0], slot_names[1], slot_names[2]});
    for (std::size_t slot = 0; slot < slot_names.size(); ++slot) {
      const std::string_view key = slot_names.at(slot);
      const auto weapon = slots.has(key) ? slots.choice(key, names_of(source_->rules.weapons)) : std::nullopt;
      if (!weapon) continue;
      bool mounted = alternative.units.empty();
      const auto replace = [&](UnitTypeId& unit) {
        if (type_of(unit).weapons.at(slot) == sim::WeaponId::none) return;
        check_mounting(slots, key, source_->rules.weapons[*weapon], static_cast<sim::Slot>(slot),
                       type_of(unit).is_aircraft());
        unit = variant_with(section, unit, slot, static_cast<sim::WeaponId>(*weapon));
        mounted = true;
      };
      std::ranges::for_each(alternative.units, replace);
      std::ranges::for_each(alternative.per_player, replace);
      if (!mounted) slots.fault(key, "is not a slot in which any of these units has a weapon");
    }
  }

  Alternative read_alternative(const Section& section, bool actor) {
    Alternative alternative;
    if (actor) {
      section.refuse({"units", "per_player"}, "is for a group; an actor has 'unit'");
      if (const auto type = section.choice("unit", type_names_))
        alternative.units = {static_cast<UnitTypeId>(*type)};
    } else {
      section.refuse({"unit"}, "is for an actor; a group has 'units', as in { tank: 3 }");
      alternative.units = read_units(section, "units");
      if (section.has("per_player")) alternative.per_player = read_units(section, "per_player");
    }
    if (std::ssize(alternative.units_for(source_->facts.players)) > max_group_units) {
      section.fault("units", fmt::format("are more than {} with every player there", max_group_units));
      return {};
    }
    rearm(section, alternative);
    return alternative;
  }

  std::vector<Alternative> read_alternatives(const Section& section, bool actor) {
    if (!section.has("one_of")) return {read_alternative(section, actor)};
    section.refuse({"unit", "units", "per_player", "weapons"}, "belongs within each entry of 'one_of'");
    const Section list = section.list("one_of", {1, max_alternatives});
    std::vector<Alternative> all;
    for (const std::string& item : list.keys()) {
      const Section one = list.child(item, {"unit", "units", "per_player", "weapons", "weight", "when"});
      all.push_back(read_alternative(one, actor));
      all.back().weight = one.integer("weight", {1, 1000}, 1);
      all.back().when = reader_->condition(one);
    }
    return all;
  }

  void read_task(const Section& section, Force& force) const {
    sim::Task& task = force.group.task;
    if (section.has("route")) task.route = reader_->route(section, "route");
    task.loop = section.flag("loop");
    task.start_at = section.decimal("start_time", any_start_time, Decimal{}).ticks();
    const Section targets = section.optional_list("targets", sim::max_waypoints);
    for (const std::string& item : targets.keys()) task.targets.push_back(reader_->point(targets, item));
    if (section.has("task")) {
      task.kind = read_task_kind(section, "task");
    } else if (!section.has("route")) {
      section.refuse({"loop", "start_time", "targets", "subject"},
                     "means nothing without a 'task' or a 'route'");
    } else if (!force.alternatives.empty() && !force.alternatives.front().units.empty()) {
      task.kind = usual_task(type_of(force.alternatives.front().units.front()).mobility);
      if (task.kind == TaskKind::none) section.fault("route", "needs a 'task' for these units");
    }
    if (task.kind != TaskKind::none) check_task(section, force);
  }

  void check_task(const Section& section, const Force& force) const {
    const sim::Task& task = force.group.task;
    if (task.kind != TaskKind::artillery) section.refuse({"targets"}, "is only for artillery");
    if (task.kind != TaskKind::escort && !is_raid(task.kind))
      section.refuse({"subject"}, "is only for an escort, or for a raid on the ground");
    if (!keeps_formation(task.kind) && std::ranges::any_of(task.route, &sim::Waypoint::battle))
      section.fault("route", "has a battle waypoint, which is only for a convoy or a tank formation");
    const auto able = [&](UnitTypeId type) { return can_take(source_->rules, type_of(type), task.kind); };
    for (const Alternative& one : force.alternatives) {
      if (one.units.empty() || std::ranges::any_of(one.units, able)) continue;
      section.fault("task",
                    fmt::format("'{}' is not a task that '{}' can take",
                                sim::task_names.at(index_of(task.kind)), type_of(one.units.front()).name));
    }
  }

  void read_role(const Section& section, Force& force) const {
    force.role.waits = section.flag("waits");
    force.role.dug_in = section.flag("dug_in");
    force.role.shielded = section.flag("protected");
    const Section forbidden = section.one_or_more("forbid", 2);
    for (const std::string& item : forbidden.keys()) {
      if (const auto role = forbidden.choice(item, {"ground", "air"}))
        (*role == 0 ? force.role.forbid_ground : force.role.forbid_air) = true;
    }
    force.health_percent = section.integer("health", {1, 100}, 100);
    if (section.has("wrecked")) force.wrecked = reader_->condition(section, "wrecked");
    if (section.has("label")) force.label = section.text("label");
    if (force.role.dug_in) section.refuse({"route", "rail"}, "cannot be followed by what is dug in");
    if (force.owner == Owner::neutral) {
      section.refuse({"rail", "task", "route", "waits", "health", "wrecked", "dug_in", "protected", "forbid",
                      "label", "on_destroyed", "on_each_loss"},
                     "is not for a neutral; give it an allied or an enemy side");
    }
  }

  void read_rail(const Section& section, Force& force) const {
    section.refuse({"at", "facing", "columns", "spacing"},
                   "is not for a train, which starts where its rail does");
    const std::vector<sim::Line>& rails = source_->ground.rails;
    if (rails.empty()) section.fault("rail", "needs a rail in the ground");
    const auto rail = static_cast<std::uint32_t>(
        section.integer("rail", {0, std::max<std::int64_t>(std::ssize(rails) - 1, 0)}));
    force.rail = rail;
    if (!section.sound("rail") || rails.empty() || rails[rail].empty()) return;
    if (std::ranges::count(source_->forces, force.rail, &Force::rail) > 0)
      section.fault("rail", "has a train already");
    force.group.front.position = rails[rail].front();
    for (const Alternative& one : force.alternatives) {
      const std::vector<UnitTypeId> cars = one.units_for(source_->facts.players);
      const sim::Length needed = rail_needed(source_->rules, cars);
      if (std::ssize(cars) > max_cars) {
        section.fault("rail", fmt::format("takes a train of at most {} cars", max_cars));
      } else if (needed.raw > raw_length_of(rails[rail])) {
        section.fault("rail", fmt::format("is shorter than the {} u that the train needs", in_units(needed)));
      } else if (!cars.empty() && type_of(cars.front()).speed == sim::Length{}) {
        section.fault("rail", "needs a train that has its locomotive first");
      }
    }
  }

  void read_ranks(const Section& section, sim::Vec2 place, Force& force) const {
    sim::Group& group = force.group;
    group.front.position = place;
    const auto ahead =
        std::ranges::find_if(group.task.route, [&](const sim::Waypoint& one) { return one.place != place; });
    if (section.has("facing")) {
      group.front.facing = read_facing(section);
    } else if (ahead != group.task.route.end()) {
      group.front.facing = sim::direction_of(ahead->place - place);
    }
    group.columns = section.integer("columns", {1, max_group_units}, 1);
    group.spacing = section.decimal("spacing", {1, max_group_spacing}, Decimal::whole(40)).length();
    for (std::size_t n = largest(force); n-- > 0 && section.sound("at");) {
      if (!source_->ground.contains(place_in_group(group, n)))
        section.fault("at", "puts some of the group off the map");
    }
  }

  void check_mobility(const Section& section, const Force& force) const {
    for (const Alternative& one : force.alternatives) {
      for (const UnitTypeId unit : one.units_for(max_players)) {
        if ((type_of(unit).mobility == Mobility::train) == force.rail.has_value()) continue;
        section.fault("rail", fmt::format(fmt::runtime(force.rail ? "'{}' does not run on rails"
                                                                  : "is missing, and '{}' needs it"),
                                          type_of(unit).name));
      }
    }
  }

  Force read_common(const Section& section, Owner owner, std::vector<Alternative> alternatives) const {
    Force force{.origin = section.locate(""), .owner = owner, .alternatives = std::move(alternatives)};
    force.when = reader_->condition(section);
    read_role(section, force);
    read_task(section, force);
    return force;
  }

  void add(const Section& section, std::string name, Force force) {
    if (source_->forces.size() == max_forces) {
      section.fault("", fmt::format("makes more than {} groups, actors and pieces of scenery", max_forces));
      return;
    }
    if (!name.empty() &&
        (is_reserved_subject(name) || std::ranges::count(source_->sides, name, &SideSource::name) > 0 ||
         std::ranges::count(source_->forces, name, &Force::name) > 0)) {
      section.fault("", fmt::format("'{}' is already the name of a side, a group or an actor", name));
    }
    force.name = std::move(name);
    written_.push_back({section, source_->forces.size()});
    source_->forces.push_back(std::move(force));
  }

  void read_named(const Section& section, const std::string& name, bool actor) {
    section.refuse({"kind", "places", "name", "range"}, "is only for scenery");
    Force force = read_common(section, reader_->owner(section, reader_->first_enemy()),
                              read_alternatives(section, actor));
    if (section.has("rail")) {
      read_rail(section, force);
    } else {
      read_ranks(section, reader_->point(section, "at"), force);
    }
    check_mobility(section, force);
    add(section, name, std::move(force));
  }

  std::vector<sim::Vec2> read_places(const Section& section) const {
    if (!section.has("places")) return {reader_->point(section, "at")};
    section.refuse({"at", "name"}, "cannot be given with 'places'");
    const Section list = section.list("places", {1, max_scenery_places});
    std::vector<sim::Vec2> places;
    for (const std::string& item : list.keys()) places.push_back(reader_->point(list, item));
    return places;
  }

  void read_markers(const Section& section, sim::Marker::Kind kind) const {
    const bool recon = kind == sim::Marker::Kind::recon;
    for (const std::string& key : section.keys()) {
      const bool known = key == "kind" || key == "at" || key == "places" || key == "side" || key == "when";
      if (!known && (!recon || key != "range")) section.fault(key, "is not for this kind of marker");
    }
    const Owner owner = reader_->owner(section, Owner::players);
    if (owner == Owner::neutral) section.fault("side", "must be one that fights");
    const sim::Length range =
        section.decimal("range", {1, in_units(sim::max_sight)}, Decimal::whole(400)).length();
    const Condition when = reader_->condition(section);
    for (const sim::Vec2 place : read_places(section))
      source_->markers.push_back({{kind, static_cast<sim::SeatId>(owner), place, range}, when});
    if (source_->markers.size() > sim::max_triggers)
      section.fault("", fmt::format("makes more than {} markers", sim::max_triggers));
  }

  void read_scenery(const Section& section) {
    Names kinds{"recon", "laser"};
    for (const auto& [name, kind] : source_->mission_rules.scenery) kinds.push_back(name);
    const auto kind = section.choice("kind", kinds);
    if (!kind) return;
    if (*kind < 2) {
      read_markers(section, static_cast<sim::Marker::Kind>(*kind));
      return;
    }
    section.refuse({"unit", "units", "per_player", "one_of", "columns", "spacing", "rail", "route", "range"},
                   "is not for this kind of scenery");
    const Owner owner = reader_->owner(section, reader_->first_enemy());
    const SceneryKind& choices = source_->mission_rules.scenery.at(kinds[*kind]);
    std::vector<Alternative> by_terrain;
    for (const UnitTypeId type : source_->is_friendly(owner) ? choices.ally : choices.enemy) {
      const Comparison here{Variable::terrain, Comparison::Relation::equal,
                            static_cast<std::int16_t>(by_terrain.size())};
      by_terrain.push_back({.units = {type}, .when = {.clauses = {{here}}}});
      rearm(section, by_terrain.back());
    }
    Force force = read_common(section, owner, std::move(by_terrain));
    force.is_scenery = true;
    for (const sim::Vec2 place : read_places(section)) {
      read_ranks(section, place, force);
      add(section, section.has("name") ? lower_case(section.text("name")) : "", force);
    }
  }

  void find_subject(const Section& section, Force& force) const {
    const bool escort = force.group.task.kind == TaskKind::escort;
    if (!escort && !(is_raid(force.group.task.kind) && section.has("subject"))) return;
    const auto chosen = choose_force(section, "subject", *source_);
    if (!chosen) return;
    const Force& subject = source_->forces[*chosen];
    if (&subject == &force || subject.rail) {
      section.fault("subject", "must be another group or actor, and not a train");
    } else if (escort != (source_->is_friendly(subject.owner) == source_->is_friendly(force.owner))) {
      section.fault("subject", escort ? "must be of the same team" : "must be of the other team");
    } else {
      force.group.subject = chosen;
    }
  }

  const SourceReader* reader_;
  Source* source_;
  Names type_names_;
  std::map<std::pair<std::string, decltype(sim::UnitType::weapons)>, UnitTypeId> variants_;
  std::vector<WrittenForce> written_;
};

}  // namespace

std::vector<WrittenForce> read_forces(const SourceReader& reader) {
  return ForceReader(reader).read();
}

}  // namespace muster::frontline::mission

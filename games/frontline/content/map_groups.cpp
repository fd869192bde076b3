#include "games/frontline/content/map_groups.hpp"

#include <algorithm>

#include "protocol/text.hpp"
#include "sim/doctrine/tasks.hpp"

namespace muster::frontline {
namespace {

using sim::TaskKind;

// These count the copies that symmetry makes.
constexpr std::size_t max_groups = 1024;
constexpr std::size_t max_holdings = 1024;

Section task_section(const Section& owner) {
  return owner.child("task", {"kind", "route", "targets", "subject", "start_time", "loop"});
}

sim::Task read_written_task(const Section& section, const MapFrame& frame, const sim::Rules& rules,
                            const std::vector<sim::UnitTypeId>& units) {
  sim::Task task{.kind = read_task_kind(section, "kind"),
                 .start_at = section.decimal("start_time", any_start_time, Decimal{}).ticks(),
                 .loop = section.flag("loop")};
  const bool kind = task.kind != TaskKind::none;
  const Section route = section.optional_list("route", sim::max_waypoints);
  for (const std::string& item : route.keys()) {
    const Section waypoint = route.child(item, {"at", "battle", "height"});
    task.route.push_back(read_waypoint(waypoint, frame));
    if (kind && !keeps_formation(task.kind))
      waypoint.refuse({"battle"}, "is only for a convoy or a tank formation");
  }
  const Section targets = section.optional_list("targets", sim::max_waypoints);
  for (const std::string& item : targets.keys()) task.targets.push_back(frame.pair(targets, item));
  if (!kind) return task;

  if (task.kind != TaskKind::artillery) section.refuse({"targets"}, "is only for artillery");
  if (task.kind != TaskKind::escort && !is_raid(task.kind))
    section.refuse({"subject"}, "is only for an escort, or for a raid on the ground");
  const auto able = [&](sim::UnitTypeId type) { return can_take(rules, rules[type], task.kind); };
  if (!units.empty() && std::ranges::none_of(units, able))
    section.fault("kind", "is not a task that any of these units can take");
  return task;
}

sim::Task image_of(sim::Task task, const MapFrame& frame, std::size_t copy, const Section& owner) {
  for (sim::Waypoint& waypoint : task.route)
    waypoint.place = frame.image(waypoint.place, copy, owner, "task");
  for (sim::Vec2& target : task.targets) target = frame.image(target, copy, owner, "task");
  return task;
}

std::vector<sim::UnitTypeId> read_members(const Section& group, const sim::Rules& rules) {
  const Section section = group.named("units", max_group_units);
  std::vector<sim::UnitTypeId> units;
  for (const std::string& name : section.keys()) {
    const auto count = static_cast<std::size_t>(section.integer(name, {1, max_group_units}));
    const auto type = rules.find_type(name);
    if (!type) {
      section.fault(name, "is not a unit type of the ruleset");
    } else if (rules[*type].mobility == sim::Mobility::train) {
      section.fault(name, "is part of a train, so it belongs under 'trains'");
    } else {
      units.insert(units.end(), count, *type);
    }
  }
  if (group.sound("units") && (section.keys().empty() || std::ssize(units) > max_group_units))
    group.fault("units", fmt::format("must be from 1 to {} units", max_group_units));
  units.resize(std::min<std::size_t>(units.size(), max_group_units));
  return units;
}

sim::Group read_group(const Section& section, const MapFrame& frame, const sim::Rules& rules) {
  sim::Group group{
      .start = static_cast<std::uint32_t>(
          frame.first_copy(section, "start", frame.map->starts.size()).value_or(0)),
      .front = {frame.pair(section, "at"), read_facing(section)},
      .units = read_members(section, rules),
      .columns = section.integer("columns", {1, max_group_units}, 1),
      .spacing = section.decimal("spacing", {1, max_group_spacing}, Decimal::whole(40)).length(),
      .squad = static_cast<std::uint8_t>(section.integer("squad", {0, sim::squad_count - 1}, 0))};
  if (section.has("task")) group.task = read_written_task(task_section(section), frame, rules, group.units);
  return group;
}

void find_subject(const Section& task, const Names& names, std::vector<sim::Group>& groups,
                  std::size_t index) {
  sim::Group& group = groups[index];
  const bool escort = group.task.kind == TaskKind::escort;
  if (!escort && !(is_raid(group.task.kind) && task.has("subject"))) return;
  const std::string name = lower_case(task.text("subject"));
  if (!task.sound("subject")) return;
  const auto subject = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (subject == names.size() || subject == index) {
    task.fault("subject", "is not the name of another group");
  } else if (escort != (groups[subject].start == group.start)) {
    task.fault("subject", escort ? "must be a group of the same start" : "must be a group of another start");
  } else {
    group.subject = static_cast<std::uint32_t>(subject);
  }
}

sim::Group image_of(sim::Group group, const MapFrame& frame, std::size_t copy, const Section& section) {
  const auto offset = static_cast<std::uint32_t>(copy);
  group.start += offset;
  group.front = {frame.image(group.front.position, copy, section, "at"),
                 group.front.facing + frame.symmetry->turn(copy)};
  group.task = image_of(std::move(group.task), frame, copy, section);
  if (group.subject)
    group.subject = *group.subject * static_cast<std::uint32_t>(frame.symmetry->copies()) + offset;
  for (std::size_t n = 0; n < group.units.size() && section.sound("at"); ++n) {
    if (!frame.map->contains(place_in_group(group, n)))
      section.fault("at", "puts some of the group off the map");
  }
  return group;
}

}  // namespace

TaskKind read_task_kind(const Section& section, std::string_view key) {
  const auto kind = section.choice(key, Names(sim::task_names.begin() + 1, sim::task_names.end()));
  return kind ? static_cast<TaskKind>(*kind + 1) : TaskKind::none;
}

sim::Waypoint read_waypoint(const Section& waypoint, const MapFrame& frame) {
  return {frame.pair(waypoint, "at"), waypoint.flag("battle"),
          waypoint.decimal("height", {1, in_units(sim::max_cruise_height)}, Decimal{}).length()};
}

std::vector<sim::Group> read_groups(const Section& top, const MapFrame& frame, const sim::Rules& rules) {
  const Section list = frame.list(top, "groups", max_groups);
  std::vector<Section> sections;
  std::vector<sim::Group> written;
  Names names;
  for (const std::string& item : list.keys()) {
    const Section& section = sections.emplace_back(
        list.child(item, {"name", "start", "units", "at", "facing", "columns", "spacing", "squad", "task"}));
    written.push_back(read_group(section, frame, rules));
    const std::string name = section.has("name") ? lower_case(section.text("name")) : "";
    if (!name.empty() && std::ranges::count(names, name) > 0)
      section.fault("name", "is that of an earlier group");
    names.push_back(name);
  }

  std::vector<sim::Group> groups;
  std::size_t steps = 0;
  for (std::size_t index = 0; index < written.size(); ++index) {
    if (written[index].task.kind != TaskKind::none) {
      find_subject(task_section(sections[index]), names, written, index);
      steps += written[index].units.size() * steps_needed(written[index].task) * frame.symmetry->copies();
    }
    for (std::size_t copy = 0; copy < frame.symmetry->copies(); ++copy)
      groups.push_back(image_of(written[index], frame, copy, sections[index]));
  }
  if (steps > sim::max_queued_per_seat)
    top.fault("groups",
              fmt::format("have tasks of {} steps in all; the limit is {}", steps, sim::max_queued_per_seat));
  return groups;
}

std::vector<sim::Holding> read_holdings(const Section& top, const MapFrame& frame) {
  const Section list = frame.list(top, "territory", max_holdings);
  std::vector<sim::Holding> holdings;
  for (const std::string& item : list.keys()) {
    const Section section = list.child(item, {"start", "from", "to"});
    const std::size_t start = frame.first_copy(section, "start", frame.map->starts.size()).value_or(0);
    const sim::Vec2 from = frame.pair(section, "from");
    const sim::Vec2 to = frame.pair(section, "to");
    for (std::size_t copy = 0; copy < frame.symmetry->copies(); ++copy) {
      const sim::Vec2 a = frame.image(from, copy, section, "from");
      const sim::Vec2 b = frame.image(to, copy, section, "to");
      holdings.push_back(
          {static_cast<std::uint32_t>(start + copy), north_west_of(a, b), south_east_of(a, b)});
    }
  }
  return holdings;
}

sim::Length rail_needed(const sim::Rules& rules, const std::vector<sim::UnitTypeId>& cars) {
  sim::Length needed;
  for (const sim::UnitTypeId car : cars) needed += rules[car].radius * 2 + sim::coupling_gap;
  return needed;
}

sim::Task read_train_task(const Section& train, const MapFrame& frame, std::size_t copy,
                          const sim::Rules& rules, const std::vector<sim::UnitTypeId>& cars) {
  if (!train.has("task")) return {};
  return image_of(read_written_task(task_section(train), frame, rules, cars), frame, copy, train);
}

}  // namespace muster::frontline

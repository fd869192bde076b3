#include "sim/mission/cast.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

TeamId team_at_start(const Scenario& scenario, std::uint32_t start) {
  const auto seat = scenario.seat_at(start);
  return seat ? scenario.team_of(*seat) : TeamId::none;
}

std::uint8_t traits_of_group(const Role& role, const GroupStates& groups, std::size_t index) {
  const auto bit = [](Trait trait, bool on) { return on ? static_cast<unsigned>(trait) : 0U; };
  return static_cast<std::uint8_t>(
      bit(Trait::forbid_ground, role.forbid_ground) | bit(Trait::forbid_air, role.forbid_air) |
      bit(Trait::waiting, groups.stage[index] != Stage::awake) |
      bit(Trait::shielded, role.shielded && groups.exposed[index] == 0) | bit(Trait::dug_in, role.dug_in));
}

}  // namespace

Cast::Cast(const Scenario& scenario) {
  if (!scenario.mission) return;
  const auto add_group = [this](std::size_t units, TeamId team) {
    const auto group = static_cast<std::uint32_t>(firsts_.size());
    firsts_.push_back(static_cast<std::uint32_t>(parts_.size()));
    parts_.insert(parts_.end(), units, {group, team});
  };
  for (const Group& group : scenario.map.groups)
    add_group(group.units.size(), team_at_start(scenario, group.start));
  for (const Train& train : scenario.map.trains)
    add_group(train.cars.size(), team_at_start(scenario, train.start));
  add_group(scenario.mission->roster.size(), players_team);
  firsts_.push_back(static_cast<std::uint32_t>(parts_.size()));
}

void Cast::recall(const Scenario& scenario, const MissionProgress& progress) {
  by_slot_.clear();
  for (std::uint32_t part = 0; part < parts_.size(); ++part) {
    const UnitHandle unit = progress.parts.unit[part];
    if (unit == UnitHandle{}) continue;
    if (unit.slot() >= by_slot_.size()) by_slot_.resize(unit.slot() + 1);
    const std::uint32_t group = group_of(part);
    by_slot_[unit.slot()] = {unit, part,
                             roster().has(part)
                                 ? static_cast<std::uint8_t>(Trait::member)
                                 : traits_of_group(scenario.mission->roles[group], progress.groups, group)};
  }
}

std::optional<Cast::Span> Cast::span_of(const Subject& subject) const {
  const auto only = [](std::uint32_t part) { return Span{part, part + 1}; };
  switch (subject.kind) {
    case Subject::Kind::group: return group(subject.index);
    case Subject::Kind::unit: return only(group(subject.index).first + subject.nth);
    case Subject::Kind::member: return only(roster().first + subject.index);
    default: return std::nullopt;
  }
}

const Task& task_of_role(const Map& map, std::size_t index) {
  return index < map.groups.size() ? map.groups[index].task : map.trains[index - map.groups.size()].task;
}

const std::vector<UnitTypeId>& types_of_role(const Map& map, std::size_t index) {
  return index < map.groups.size() ? map.groups[index].units : map.trains[index - map.groups.size()].cars;
}

}  // namespace muster::sim

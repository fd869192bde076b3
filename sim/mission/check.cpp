#include "sim/mission/check.hpp"

#include <algorithm>

#include "sim/mission/cast.hpp"

namespace muster::sim {
namespace {

constexpr bool is_between(std::int64_t value, std::int64_t least, std::int64_t most) {
  return value >= least && value <= most;
}

// Each call says whether that piece is sound.
struct Proofreader {
  const Scenario* scenario;
  const Mission* mission;

  bool all(const auto& pieces, std::size_t most) const {
    return pieces.size() <= most && std::ranges::all_of(pieces, *this);
  }
  bool are_zones(const std::vector<std::uint32_t>& zones) const {
    return zones.size() <= max_triggers &&
           std::ranges::all_of(zones, [this](std::uint32_t zone) { return zone < mission->zones.size(); });
  }
  bool is_near_map(Vec2 place) const { return scenario->map.contains(place, max_stray); }

  bool operator()(const Member& member) const {
    return mission->is_player(member.seat) && index_of(member.type) < scenario->rules.unit_types.size() &&
           scenario->map.contains(member.place.position) && is_between(member.health_percent, 1, 100) &&
           is_between(member.crew, 1, full_crew);
  }
  bool operator()(const Subject& subject) const {
    switch (subject.kind) {
      case Subject::Kind::group: return subject.index < mission->roles.size();
      case Subject::Kind::unit:
        return subject.index < mission->roles.size() &&
               subject.nth < types_of_role(scenario->map, subject.index).size();
      case Subject::Kind::member: return subject.index < mission->roster.size();
      case Subject::Kind::side: return subject.index < scenario->seats.size();
      default: return true;
    }
  }
  bool operator()(const Zone& zone) const {
    if (zone.shape == Zone::Shape::radial) return is_near_map(zone.centre) && zone.radius > Length{};
    return is_near_map(zone.north_west) && is_near_map(zone.south_east) &&
           zone.north_west.x < zone.south_east.x && zone.north_west.z < zone.south_east.z;
  }
  bool operator()(const Action& action) const {
    switch (action.kind) {
      case Action::Kind::set_counter:
      case Action::Kind::add_to_counter: return action.index < counter_count;
      case Action::Kind::say: return action.index < mission->messages.size();
      case Action::Kind::assign: return action.index < mission->objectives.size();
      default: return action.index < mission->roles.size();
    }
  }
  bool operator()(const Trigger& trigger) const {
    return (*this)(trigger.subject) && are_zones(trigger.zones) && trigger.counter < counter_count &&
           all(trigger.actions, max_actions);
  }
  bool operator()(const DestructionAction& action) const {
    return (*this)(action.subject) && all(action.actions, max_actions);
  }
  bool operator()(const Objective& objective) const {
    const Subject& subject = objective.subject;
    if (!(*this)(subject) || !are_zones(objective.zones) || objective.counter >= counter_count) return false;
    const bool of_group = subject.kind == Subject::Kind::group || subject.kind == Subject::Kind::unit;
    if (objective.kind == Objective::Kind::keep_waiting && !of_group) return false;
    if (objective.kind == Objective::Kind::finish_route && objective.zones.empty() &&
        (!of_group || task_of_role(scenario->map, subject.index).route.empty())) {
      return false;
    }
    return is_between(objective.percent, 0, 100) &&
           (!objective.place || scenario->map.contains(*objective.place)) && objective.credits >= 0 &&
           all(objective.on_met, max_actions) && all(objective.on_failed, max_actions);
  }
  bool operator()(const Marker& marker) const {
    return index_of(marker.seat) < scenario->seats.size() && scenario->map.contains(marker.place) &&
           is_between(marker.range.raw, 0, max_sight.raw);
  }

  bool has_its_seats() const {
    const std::vector<SeatSetup>& seats = scenario->seats;
    return is_between(mission->players, 1, max_mission_players) &&
           seats.size() == mission->players + mission->sides.size() &&
           std::all_of(seats.begin(), seats.begin() + static_cast<std::ptrdiff_t>(mission->players),
                       [](const SeatSetup& seat) { return seat.team == players_team; });
  }
  bool has_its_roles() const {
    if (mission->roles.size() != scenario->map.groups.size() + scenario->map.trains.size()) return false;
    for (std::size_t index = 0; index < mission->roles.size(); ++index) {
      const std::vector<std::int32_t>& health = mission->roles[index].health_percent;
      if (!health.empty() && health.size() != types_of_role(scenario->map, index).size()) return false;
      if (!std::ranges::all_of(health, [](std::int32_t each) { return is_between(each, 0, 100); }))
        return false;
    }
    return true;
  }
};

}  // namespace

std::optional<std::string> fault_in_mission(const Scenario& scenario) {
  const Mission& mission = *scenario.mission;
  const Proofreader sound{&scenario, &mission};
  if (!sound.has_its_seats()) return "its seats are not 1 to 4 players of team 0 and then its sides";
  if (!sound.has_its_roles()) return "its roles do not fit the map's groups and trains";
  if (!sound.all(mission.roster, max_members)) return "its roster is out of range";
  if (std::ranges::none_of(mission.roster,
                           [&](const Member& each) { return scenario.rules[each.type].commander; }))
    return "its roster has no commander";
  if (!sound.all(mission.zones, max_triggers))
    return "its areas are too many, or one is empty or off the map";
  if (!sound.all(mission.markers, max_triggers)) return "its markers are too many, or one is out of range";
  if (!sound.all(mission.triggers, max_triggers))
    return "its triggers are too many, or one names what it lacks";
  if (!sound.all(mission.destruction_actions, max_triggers))
    return "its destruction actions are too many, or one names what it lacks";
  if (!sound.all(mission.objectives, max_objectives))
    return "its objectives are too many, or one names what it lacks";
  if (std::ranges::none_of(mission.objectives,
                           [](const Objective& each) { return each.required && each.is_goal(); }))
    return "it has no required goal";
  if (mission.messages.size() > max_triggers) return "its messages are too many";
  if (mission.enemy_forces >= forces_levels || mission.figures.poll_interval == 0)
    return "its figures are out of range";
  return std::nullopt;
}

}  // namespace muster::sim

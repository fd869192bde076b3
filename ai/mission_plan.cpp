#include "ai/mission_plan.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/combat/armament.hpp"
#include "sim/mission/zones.hpp"

namespace muster::ai {
namespace {

using sim::Length;
using sim::Objective;
using sim::Vec2;

// An enemy this near a ward is a danger to it, and the lance turns back for that from no further than this.
constexpr Length threat_distance = sim::world_units(520);
constexpr Length rescue_distance = sim::world_units(1400);
constexpr Length guarding_slack = sim::world_units(140);
// An escort keeps this far ahead of the foremost of its convoy.
constexpr Length escort_lead = sim::world_units(160);
// A lance that has not found its target looks at the next likely place after so long.
constexpr sim::Tick search_time = sim::in_ticks(45);

const Piece* nearest_piece(const std::vector<const Piece*>& pieces, Vec2 place, auto wanted) {
  const Piece* nearest = nullptr;
  for (const Piece* piece : pieces) {
    if ((nearest == nullptr || squared(piece->position - place) < squared(nearest->position - place)) &&
        wanted(*piece))
      nearest = piece;
  }
  return nearest;
}

class MissionPlanner {
 public:
  explicit MissionPlanner(const MissionPicture& picture)
      : picture_(picture),
        scenario_(picture.view().scenario()),
        mission_(picture.mission()),
        lead_(picture.lead()) {}

  MissionPlan plan(bool thorough) const {
    if (picture_.situation().outcome != sim::MissionOutcome::under_way) return get_clear();
    if (const auto plan = rescue()) return *plan;
    for (std::size_t index = 0; index < mission_.objectives.size(); ++index) {
      const Objective& objective = mission_.objectives[index];
      if (!is_open(index) || !objective.is_goal() || !(objective.required || thorough)) continue;
      if (const auto plan = pursue(index)) return *plan;
    }
    return search();
  }

 private:
  bool is_open(std::size_t index) const {
    return picture_.situation().objectives[index].status == sim::ObjectiveStatus::open;
  }
  bool lance_can_get_at(const Piece& enemy) const {
    return std::ranges::any_of(picture_.lance(),
                               [&](const Piece* own) { return picture_.can_get_at(*own, enemy); });
  }

  // The friends outside the lance that those objectives are about.
  std::vector<const Piece*> wards_of(std::uint32_t objectives) const {
    std::vector<const Piece*> wards;
    for (const Piece& piece : picture_.situation().pieces) {
      if ((piece.objectives & objectives) != 0 && scenario_.team_of(piece.seat) == sim::players_team &&
          !piece.shielded && std::ranges::count(picture_.lance(), &piece) == 0) {
        wards.push_back(&piece);
      }
    }
    return wards;
  }

  std::vector<const Piece*> all_wards() const {
    std::uint32_t objectives = 0;
    for (std::size_t index = 0; index < mission_.objectives.size(); ++index) {
      const Objective& objective = mission_.objectives[index];
      const bool protects = objective.kind == Objective::Kind::keep_safe ||
                            objective.kind == Objective::Kind::keep_healthy ||
                            objective.kind == Objective::Kind::finish_route;
      if (protects && objective.required) objectives |= 1U << index;
    }
    return wards_of(objectives);
  }

  std::optional<MissionPlan> rescue() const {
    const std::vector<const Piece*> wards = all_wards();
    const Piece* raider = nearest_piece(picture_.enemies(), lead_.position, [&](const Piece& enemy) {
      const auto is_at_risk = [&](const Piece* ward) {
        const Vec2 offset = ward->position - enemy.position;
        return within(offset, threat_distance) && picture_.reach(enemy, *ward) > Length{};
      };
      return enemy.detected && !enemy.airborne && within(enemy.position - lead_.position, rescue_distance) &&
             std::ranges::any_of(wards, is_at_risk) && lance_can_get_at(enemy);
    });
    if (raider == nullptr) return std::nullopt;
    return MissionPlan{MissionPlan::Kind::attack, raider->position};
  }

  std::optional<MissionPlan> pursue(std::size_t index) const {
    const Objective& objective = mission_.objectives[index];
    switch (objective.kind) {
      case Objective::Kind::finish_route: return follow_route(index);
      case Objective::Kind::hold_out:
        return objective.required ? std::optional(defend(objective)) : std::nullopt;
      default: return hunt(index);
    }
  }

  std::optional<MissionPlan> hunt(std::size_t index) const {
    const std::uint32_t bit = 1U << index;
    const Piece* quarry = nearest_piece(picture_.enemies(), lead_.position, [&](const Piece& enemy) {
      return (enemy.objectives & bit) != 0 && lance_can_get_at(enemy);
    });
    if (quarry != nullptr) return MissionPlan{MissionPlan::Kind::attack, quarry->position, bit};
    const auto is_known = [&](const Piece& piece) {
      return (piece.objectives & bit) != 0 && scenario_.team_of(piece.seat) != sim::players_team;
    };
    // They are out of reach, or shielded, and another goal may change that.
    if (std::ranges::any_of(picture_.situation().pieces, is_known)) return std::nullopt;
    const std::vector<Vec2> places = likely_places(mission_.objectives[index]);
    if (places.empty()) return std::nullopt;
    return MissionPlan{MissionPlan::Kind::attack,
                       places[picture_.view().tick() / search_time % places.size()], bit};
  }

  // As the briefing has them.
  std::vector<Vec2> likely_places(const Objective& objective) const {
    std::vector<Vec2> places;
    if (objective.place) places.push_back(*objective.place);
    for (const std::uint32_t zone : objective.zones) places.push_back(centre_of(mission_.zones[zone]));
    const sim::Subject& subject = objective.subject;
    if (subject.kind == sim::Subject::Kind::group || subject.kind == sim::Subject::Kind::unit) {
      if (!objective.place && subject.index < scenario_.map.groups.size())
        places.push_back(scenario_.map.groups[subject.index].front.position);
      for (const sim::Waypoint& waypoint : task_of_role(scenario_.map, subject.index).route)
        places.push_back(waypoint.place);
    } else if (subject.kind == sim::Subject::Kind::side) {
      for (const sim::Group& group : scenario_.map.groups) {
        if (group.start == scenario_.seats[subject.index].start) places.push_back(group.front.position);
      }
    }
    return places;
  }

  std::optional<MissionPlan> follow_route(std::size_t index) const {
    const Objective& objective = mission_.objectives[index];
    const std::uint32_t bit = 1U << index;
    const sim::Zone zone =
        route_zone(scenario_, objective, picture_.situation().objectives[index].zones_reached);
    const Vec2 goal = picture_.view().on_map(centre_of(zone));
    const Piece* foremost = nearest_piece(wards_of(bit), goal, [&](const Piece& ward) {
      return ward.scripted || !mission_.is_player(ward.seat);
    });
    if (foremost == nullptr) {
      const Vec2 reach = reach_of(zone);
      return MissionPlan{MissionPlan::Kind::travel, goal, bit, std::min(reach.x, reach.z) / 2,
                         objective.time > 0};
    }
    if (picture_.type_of(*foremost).is_aircraft()) return std::nullopt;
    const bool under_way = foremost->verb == sim::Verb::march || foremost->verb == sim::Verb::attack_move;
    const Vec2 ahead = under_way ? limited(foremost->goal - foremost->position, escort_lead) : Vec2{};
    return MissionPlan{MissionPlan::Kind::guard, foremost->position + ahead, 0, guarding_slack / 2};
  }

  MissionPlan defend(const Objective& objective) const {
    Vec2 place = objective.place.value_or(home());
    if (!objective.place) {
      if (const Piece* ward = nearest_piece(all_wards(), lead_.position, [](const Piece&) { return true; }))
        place = ward->position;
    }
    return {MissionPlan::Kind::guard, place, 0, guarding_slack};
  }

  // No goal says where to go, so it takes on whatever enemy there is.
  MissionPlan search() const {
    const Piece* enemy = nearest_piece(picture_.enemies(), lead_.position, [&](const Piece& each) {
      return !each.airborne && lance_can_get_at(each);
    });
    if (enemy != nullptr) return {MissionPlan::Kind::attack, enemy->position};
    const std::vector<sim::Group>& groups = scenario_.map.groups;
    if (groups.empty()) return {MissionPlan::Kind::guard, home(), 0, guarding_slack};
    return {MissionPlan::Kind::attack,
            groups[picture_.view().tick() / search_time % groups.size()].front.position};
  }

  // Back the way that it came. If the enemy is there too, it fights, or runs from what it cannot hit.
  MissionPlan get_clear() const {
    const Length safe = mission_.figures.safe_distance;
    const auto is_armed = [&](const Piece& enemy) {
      return enemy.detected && picture_.type_of(enemy).is_armed();
    };
    const Piece* menace = nearest_piece(picture_.enemies(), home(), is_armed);
    if (menace == nullptr || !within(menace->position - home(), safe + guarding_slack))
      return {MissionPlan::Kind::withdraw, home(), 0, guarding_slack, true};
    if (!menace->airborne && lance_can_get_at(*menace)) return {MissionPlan::Kind::attack, menace->position};
    const Vec2 middle = picture_.view().map_size() / 2;
    const Vec2 refuge = within(middle - menace->position, safe * 2) ? middle / 2 : middle;
    return {MissionPlan::Kind::withdraw, refuge, 0, guarding_slack};
  }

  Vec2 home() const { return mission_.roster.front().place.position; }

  const MissionPicture& picture_;
  const sim::Scenario& scenario_;
  const sim::Mission& mission_;
  const Piece& lead_;
};

}  // namespace

MissionPicture::MissionPicture(const View& view, MissionSituation situation)
    : view_(view), situation_(std::move(situation)) {
  std::uint32_t keep_waiting = 0;
  for (std::size_t index = 0; index < mission().objectives.size(); ++index) {
    const Objective& objective = mission().objectives[index];
    if (situation_.objectives[index].status != sim::ObjectiveStatus::open) continue;
    if (objective.kind == Objective::Kind::keep_waiting) keep_waiting |= 1U << index;
    const bool binds_lance = objective.subject.kind == sim::Subject::Kind::players ||
                             objective.subject.kind == sim::Subject::Kind::commander;
    if (objective.kind != Objective::Kind::keep_out || !binds_lance) continue;
    for (const std::uint32_t zone : objective.zones) forbidden_.push_back(mission().zones[zone]);
  }
  for (const Piece& piece : situation_.pieces) {
    const sim::TeamId team = view.scenario().team_of(piece.seat);
    if (mission().is_player(piece.seat) && !piece.scripted && belongs_in_lance(type_of(piece), piece.member))
      lance_.push_back(&piece);
    if (team != sim::players_team && team != sim::TeamId::neutral && !piece.shielded)
      ((piece.objectives & keep_waiting) != 0 ? sleepers_ : enemies_).push_back(&piece);
  }
  std::ranges::stable_sort(lance_, {}, [this](const Piece* piece) {
    return std::tuple(!type_of(*piece).commander, !piece->member, piece->seat);
  });
}

Length MissionPicture::reach(const Piece& shooter, const Piece& target) const {
  return sim::Armament(view_.scenario().rules, type_of(shooter)).against(target.airborne).most;
}

bool MissionPicture::can_get_at(const Piece& shooter, const Piece& target) const {
  const Length range = reach(shooter, target);
  const Vec2 offset = shooter.position - target.position;
  if (range == Length{}) return false;
  if (within(offset, range)) return true;
  const auto leads_to = [&](Vec2 place) {
    return view_.reachable(type_of(shooter).mobility, view_.on_map(shooter.position), view_.on_map(place));
  };
  return leads_to(target.position) || leads_to(target.position + limited(offset, range * 3 / 4));
}

MissionPlan plan_mission(const MissionPicture& picture, bool thorough) {
  return MissionPlanner(picture).plan(thorough);
}

}  // namespace muster::ai

#include "sim/doctrine/battle.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "sim/combat/combat.hpp"
#include "sim/movement/formation.hpp"
#include "sim/orders/steps.hpp"

namespace muster::sim {
namespace {

// By the leader's row. Each has its leader first.
using Formations = std::map<Row, std::vector<Row>>;

bool stands_for_battle(const Battlefield& field, Row row) {
  const Step& step = field.state.units.step[row];
  return step.verb == Verb::stand_for_battle && step.task != TaskKind::none && field.active(row);
}

std::optional<Row> leader_of(const Battlefield& field, Row row) {
  const Units& units = field.state.units;
  if (units.step[row].verb != Verb::follow) return row;
  const auto leader = field.find(units.step[row].subject);
  const bool follows =
      leader && units.seat[*leader] == units.seat[row] && field.task_of(row) != TaskKind::none;
  return follows && field.active(row) ? leader : std::nullopt;
}

std::optional<Row> opponent_of(const Battlefield& field, Row leader) {
  const Units& units = field.state.units;
  const auto other = field.find(units.step[leader].subject);
  const bool paired = other && stands_for_battle(field, leader) && stands_for_battle(field, *other) &&
                      units.step[*other].subject == units.handle[leader] && field.hostile(leader, *other);
  return paired ? other : std::nullopt;
}

Formations standing_formations(const Battlefield& field) {
  Formations formations;
  const Row count = field.state.units.size();
  for (Row row = 0; row < count; ++row) {
    if (stands_for_battle(field, row)) formations[row].push_back(row);
  }
  for (Row row = 0; row < count && !formations.empty(); ++row) {
    const auto leader = leader_of(field, row);
    if (leader && *leader != row && formations.contains(*leader)) formations[*leader].push_back(row);
  }
  return formations;
}

bool is_broken(const Battlefield& field, Row leader, std::size_t survivors) {
  const Odds share = field.rules().doctrine.battle.retreat_below;
  return static_cast<std::int64_t>(survivors) * share.in <
         std::int64_t{field.state.units.step[leader].detail} * share.times;
}

void retreat(Battlefield& field, const std::vector<Row>& formation) {
  const Row leader = formation.front();
  const Step stand = field.state.units.step[leader];
  field.announce(Event::Kind::retreat, leader);
  clear_steps(field, leader);
  append_step(field, leader,
              {Verb::march, stand.anchor, stand.anchor, {}, pace_of(field, formation), stand.task});
  append_step(field, leader, {Verb::hold_station, stand.anchor, stand.anchor, {}, 0, stand.task});
}

void press_on(Battlefield& field, Row leader) {
  field.announce(Event::Kind::advance, leader);
  field.state.units.step[leader].subject = {};
  const Step* next = next_step(field, leader);
  if (next != nullptr && next->verb == Verb::march_round) {
    repeat_step(field, leader);
  } else {
    finish_step(field, leader);
  }
}

void end_battles(Battlefield& field, const Formations& formations) {
  const Column<Step>& steps = field.state.units.step;
  for (const auto& [leader, members] : formations) {
    if (steps[leader].subject != UnitHandle{} && is_broken(field, leader, members.size()))
      retreat(field, members);
  }
  // The other side has retreated, or is dead, or has been ordered away.
  for (const auto& [leader, members] : formations) {
    if (stands_for_battle(field, leader) && steps[leader].subject != UnitHandle{} &&
        !opponent_of(field, leader))
      press_on(field, leader);
  }
}

void pair_off(Battlefield& field, const Formations& formations) {
  Units& units = field.state.units;
  const auto waits = [&](Row leader) {
    return stands_for_battle(field, leader) && units.step[leader].subject == UnitHandle{};
  };
  for (const auto& [leader, members] : formations) {
    // Spreading the looks out keeps a map of many waiting formations cheap.
    if (!waits(leader) || !field.its_turn(leader, ticks_per_second)) continue;
    Area nearest = squared(field.rules().doctrine.battle.reach);
    std::optional<Row> chosen;
    for (const auto& [other, others] : formations) {
      const Area distance = squared(units.step[other].goal - units.step[leader].goal);
      if (distance > nearest || !waits(other) || !field.hostile(leader, other)) continue;
      nearest = distance;
      chosen = other;
    }
    if (!chosen) continue;
    units.step[leader].subject = units.handle[*chosen];
    units.step[*chosen].subject = units.handle[leader];
  }
}

// A loaded tank gun needs no range. Anything else is chosen as ever.
bool has_tank_gun(const Battlefield& field, Row row) {
  const Armament& armament = field.armament_of(row);
  return armament.loaded(field.state.units.ammunition[row], Slot::gun) &&
         armament[Slot::gun].kind == RoundKind::ballistic && armament[Slot::gun].hits_ground;
}

// All of a cell's chance comes from its own units' streams, so that no other cell can change it.
Row choose_opponent(Battlefield& field, Row row, const std::vector<Row>& opponents) {
  Units& units = field.state.units;
  const bool fresh = std::exchange(units.engagement[row], Engagement::battle) != Engagement::battle;
  if (fresh) units.chosen_weapon[row] = Slot::none;
  const auto held = field.find(units.target[row]);
  if (!fresh && held && field.tick() < units.engaged_until[row] && field.hostile(row, *held) &&
      field.on_war_map(*held)) {
    return *held;
  }
  const std::int32_t choice = units.random[row].below(static_cast<std::int32_t>(opponents.size()));
  const Row chosen = opponents[static_cast<std::size_t>(choice)];
  units.target[row] = units.handle[chosen];
  units.engaged_until[row] = field.tick() + field.rules().doctrine.battle.opponent.draw(units.random[row]);
  return chosen;
}

void fight_in_cell(Battlefield& field, Row row, const std::vector<Row>& opponents) {
  Units& units = field.state.units;
  const BattleRules& rules = field.rules().doctrine.battle;
  Random& random = units.random[row];
  const Mark mark = mark_of(field, choose_opponent(field, row, opponents));
  const bool tank_gun = has_tank_gun(field, row);
  const Slot slot = tank_gun
                        ? Slot::gun
                        : field.armament_of(row).select(units.ammunition[row], false,
                                                        squared(mark.place.ground - units.position[row]));
  if (std::exchange(units.chosen_weapon[row], slot) != slot)
    units.hold_fire_until[row] = field.tick() + Spell{0, rules.weapon_wait}.draw(random);
  if (field.tick() < units.hold_fire_until[row]) return;

  if (!tank_gun) {
    fire_if_able(field, row, mark);
  } else if (field.tick() >= units.deadline[row][index_of(Slot::gun)]) {
    const Angle direction = Angle{} + Turn{random.below(Angle::per_turn)};
    const Vec2 scatter = from_polar(direction, Length{random.below(rules.scatter.raw)});
    fire_weapon(field, row, Slot::gun, {.place = mark.place + Vec3{scatter, {}}, .exact = true});
  }
}

}  // namespace

bool is_in_battle(const Battlefield& field, Row row) {
  const auto leader = leader_of(field, row);
  return leader && opponent_of(field, *leader) &&
         field.armament_of(row).can_engage(field.state.units.ammunition[row], false);
}

void fight_battles(Battlefield& field) {
  const Formations formations = standing_formations(field);
  end_battles(field, formations);
  pair_off(field, formations);
  for (const auto& [leader, members] : formations) {
    const auto opponent = opponent_of(field, leader);
    if (!opponent) continue;
    for (const Row row : members) {
      if (is_in_battle(field, row)) fight_in_cell(field, row, formations.at(*opponent));
    }
  }
}

}  // namespace muster::sim

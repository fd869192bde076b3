#include "ai/army.hpp"

#include <algorithm>

namespace muster::ai {
namespace {

using sim::AtPlace;
using sim::Length;
using sim::Vec2;
using sim::Verb;

constexpr std::size_t least_strike = 3;
// An enemy this near one of the seat's structures is met, however small the strike squad.
constexpr Length alarm_distance = sim::world_units(560);
constexpr Length siege_arrival = sim::world_units(400);

// The place of the member that is nearest to their mean, which itself may be in a lake.
Vec2 centre_of(const Members& members) {
  sim::Centroid mean;
  for (const OwnUnit* unit : members) mean.add(unit->position);
  const Vec2 middle = mean.value();
  return std::ranges::min(members, {},
                          [middle](const OwnUnit* unit) { return squared(unit->position - middle); })
      ->position;
}

std::optional<Vec2> nearest_enemy(Turn& turn, Vec2 from, auto wanted) {
  const Unit* nearest = nullptr;
  for (const Unit& enemy : turn.enemies()) {
    const bool nearer =
        nearest == nullptr || squared(enemy.position - from) < squared(nearest->position - from);
    if (nearer && wanted(enemy)) nearest = &enemy;
  }
  return nearest != nullptr ? std::optional(turn.view().on_map(nearest->position)) : std::nullopt;
}

bool is_on_the_surface(const Unit& enemy) {
  return !enemy.airborne;
}

// What it can drive or sail to, or failing that whatever is nearest.
std::optional<Vec2> objective(Turn& turn, sim::Mobility mobility, Vec2 from) {
  const auto within_reach = nearest_enemy(turn, from, [&](const Unit& enemy) {
    return !enemy.airborne && turn.view().reachable(mobility, from, enemy.position);
  });
  return within_reach ? within_reach : nearest_enemy(turn, from, is_on_the_surface);
}

std::optional<Vec2> intruder(Turn& turn, sim::Mobility mobility, Vec2 from) {
  return nearest_enemy(turn, from, [&](const Unit& enemy) {
    const auto threatened = [&](const OwnUnit& own) {
      return turn.type_of(own).is_structure() && within(own.position - enemy.position, alarm_distance);
    };
    return turn.type_of(enemy).mobility == mobility && std::ranges::any_of(turn.own(), threatened) &&
           turn.view().reachable(mobility, from, enemy.position);
  });
}

// The first to rally founds the squad, and those that have come near enough join it.
Members take_in_rally(Turn& turn, const Force& force) {
  Members strike = turn.members(force.strike);
  const Members rally = turn.members(force.rally);
  if (strike.empty() && rally.empty()) return strike;
  const Vec2 centre = centre_of(strike.empty() ? rally : strike);
  const sim::Area radius{force.squared_merge_radius * squared(sim::world_units(1)).raw};
  Members joining;
  std::ranges::copy_if(rally, std::back_inserter(joining),
                       [&](const OwnUnit* unit) { return squared(unit->position - centre) <= radius; });
  turn.order(joining, sim::JoinSquad{static_cast<std::uint32_t>(force.strike)});
  strike.insert(strike.end(), joining.begin(), joining.end());
  return strike;
}

Vec2 random_edge(Turn& turn) {
  const Vec2 size = turn.view().map_size();
  const std::int32_t side = turn.random(4);
  const bool north_or_south = side % 2 == 0;
  const Length along = sim::world_units(turn.random((north_or_south ? size.x : size.z).whole_units()));
  const Vec2 corner = side < 2 ? Vec2{} : size;
  return turn.view().on_map(north_or_south ? Vec2{along, corner.z} : Vec2{corner.x, along});
}

}  // namespace

void run_strike(Turn& turn, Force& force, const Sites& sites) {
  const Members strike = take_in_rally(turn, force);
  if (strike.empty()) {
    force.attacking = false;
    return;
  }
  // A seat that can build nothing has nobody to wait for.
  const bool last_stand = std::ranges::none_of(
      turn.own(), [&](const OwnUnit& unit) { return turn.type_of(unit).build_power > 0; });
  const bool enough = last_stand || strike.size() >= least_strike;
  const bool full_wave = std::ssize(strike) >= turn.view().computer_rules().wave_size / force.wave_divisor;
  force.attacking = enough && (force.attacking || full_wave || last_stand);

  const Vec2 centre = centre_of(strike);
  std::optional<Vec2> place;
  if (enough)
    place =
        force.attacking ? objective(turn, force.mobility, centre) : intruder(turn, force.mobility, centre);
  if (place) {
    turn.order(strike, AtPlace{Verb::attack_move, *place});
  } else if (force.mobility == sim::Mobility::ground &&
             !within(centre - sites.front(), sim::world_units(100))) {
    turn.order(strike, AtPlace{enough ? Verb::attack_move : Verb::move, sites.front()});
  }
}

void run_rally(Turn& turn, const Force& force) {
  const Members strike = turn.members(force.strike);
  if (!strike.empty()) turn.order(turn.members(force.rally), AtPlace{Verb::attack_move, centre_of(strike)});
}

void run_air_raid(Turn& turn) {
  const Members wing = turn.members(Squad::air_raid);
  if (wing.empty()) return;
  const sim::ComputerRules& rules = turn.view().computer_rules();
  const bool has_base =
      std::ranges::any_of(turn.own(), [&](const OwnUnit& unit) { return turn.type_of(unit).is_structure(); });
  const bool to_the_edge = std::ssize(wing) >= rules.large_wing || (!has_base && rules.baseless_wing_to_edge);
  const auto place = to_the_edge ? random_edge(turn)
                                 : nearest_enemy(turn, centre_of(wing), [](const Unit&) { return true; });
  if (place) turn.order(wing, AtPlace{Verb::patrol, *place});
}

void run_siege(Turn& turn, Vec2& aim) {
  const Members siege = turn.members(Squad::siege);
  if (siege.empty()) return;
  const Vec2 centre = centre_of(siege);
  if (within(aim - centre, siege_arrival)) aim = nearest_enemy(turn, centre, is_on_the_surface).value_or(aim);
  turn.order(siege, AtPlace{Verb::attack_move, aim});
}

}  // namespace muster::ai

#include "tests/sim/mission_scene.hpp"

#include <algorithm>
#include <utility>

namespace muster::sim::test {
namespace {

template <class Piece>
std::uint32_t append_piece(std::vector<Piece>& pieces, Piece piece) {
  pieces.push_back(std::move(piece));
  return static_cast<std::uint32_t>(pieces.size() - 1);
}

}  // namespace

MissionScene::MissionScene(std::uint32_t players) : Scene(players + 1) {
  map().army.clear();
  rules().self_destruct_time = 1;
  scenario().mission = Mission{.title = "Exercise", .players = players, .sides = {{"Enemy"}}};
  for (std::uint32_t player = 0; player < players; ++player) {
    scenario().seats[player].team = players_team;
    mission().roster.push_back({"Commander",
                                static_cast<SeatId>(player),
                                type::commander,
                                {at(100, 100 + 48 * static_cast<std::int32_t>(player)), {}}});
  }
  scenario().seats.back().team = TeamId{1};
  add_objective({.kind = Objective::Kind::counter, .count = 1, .counter = victory_counter});
}

Subject MissionScene::add_group(SeatId seat, std::vector<UnitTypeId> types, Vec2 front, Role role,
                                Task task) {
  const std::uint32_t start = scenario().seats[index_of(seat)].start;
  map().groups.push_back({start, {front, {}}, std::move(types), 1, u(48), 0, std::move(task)});
  return {Subject::Kind::group, append_piece(mission().roles, std::move(role))};
}

Subject MissionScene::add_member(UnitTypeId type, Vec2 place) {
  return {Subject::Kind::member, append_piece(mission().roster, Member{"Wingmate", red, type, {place, {}}})};
}

std::uint32_t MissionScene::add_circle(Vec2 centre, std::int32_t radius) {
  return append_piece(mission().zones, Zone{.centre = centre, .radius = u(radius)});
}

std::uint32_t MissionScene::add_objective(Objective objective) {
  return append_piece(mission().objectives, std::move(objective));
}

std::uint32_t MissionScene::add_optional(Objective objective) {
  objective.required = false;
  return add_objective(std::move(objective));
}

void MissionScene::at_tick(Tick when, Actions actions) {
  mission().triggers.push_back({.kind = Trigger::Kind::time, .at = when, .actions = std::move(actions)});
}

UnitHandle MissionScene::unit(const Subject& subject, std::uint32_t nth) {
  return progress().parts.unit[Cast(world().scenario()).span_of(subject)->first + nth];
}

void MissionScene::put(UnitHandle unit, Vec2 place) {
  const Row index = row(unit);
  alter([&](State& changed) { changed.units.position[index] = changed.units.post[index] = place; });
}

void MissionScene::set_health(UnitHandle unit, std::int32_t health) {
  const Row index = row(unit);
  alter([&](State& changed) { changed.units.health[index] = health; });
}

void MissionScene::win() {
  alter([](State& changed) { changed.mission.counters.value[victory_counter] = 1; });
}

std::int32_t MissionScene::next_hit(UnitHandle victim) {
  const Tick began = tick();
  std::int32_t damage = 0;
  const auto is_hit = [&] {
    for (const Event& event : world().events()) {
      if (tick() > began && event.kind == Event::Kind::hit && event.unit == victim) damage += event.amount;
    }
    return damage > 0;
  };
  run_until(is_hit, seconds(10));
  return damage;
}

}  // namespace muster::sim::test

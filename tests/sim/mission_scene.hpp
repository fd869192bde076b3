#pragma once

#include <vector>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {

// A counter that no mission of the tests uses but for its first objective.
inline constexpr std::uint32_t victory_counter = 99;

// A mission on the plain map. Each player has an unarmed commander near (100, 100), and one enemy side has
// the next seat. Objective 0 is a required goal that stays open until win() is called.
class MissionScene : public Scene {
 public:
  explicit MissionScene(std::uint32_t players = 1);

  // Only before the first use. Each returns what other parts of the mission call the new one.
  Mission& mission() { return *scenario().mission; }
  // In single file facing east, 48 u apart.
  Subject add_group(SeatId seat, std::vector<UnitTypeId> types, Vec2 front, Role role = {}, Task task = {});
  Subject add_member(UnitTypeId type, Vec2 place);
  std::uint32_t add_circle(Vec2 centre, std::int32_t radius);
  std::uint32_t add_objective(Objective objective);
  // It does not bear on the outcome.
  std::uint32_t add_optional(Objective objective);
  void at_tick(Tick when, Actions actions);

  // Nobody, once it is lost.
  UnitHandle unit(const Subject& subject, std::uint32_t nth = 0);
  UnitHandle commander(std::size_t player = 0) { return world().member(player); }
  const MissionProgress& progress() { return state().mission; }
  int counter(std::size_t index) { return progress().counters.value[index]; }
  Stage stage(const Subject& group) { return progress().groups.stage[group.index]; }
  ObjectiveStatus status(std::size_t objective) { return progress().objectives.status[objective]; }
  MissionOutcome outcome() { return progress().outcome(); }
  MissionResult result() { return result_of(world()); }

  // These take no time.
  void put(UnitHandle unit, Vec2 place);
  void set_health(UnitHandle unit, std::int32_t health);
  void win();

  // It runs one tick, on which they die.
  void kill(const std::vector<UnitHandle>& victims) { order(victims, SelfDestruct{}); }
  void run_to(Tick when) { run(when - tick()); }
  // To the next tick on which the objectives are polled.
  void poll() { run(seconds(4) - tick() % seconds(4)); }
  // Until the unit is next hit. Returns the damage, or 0 if there was none in 10 s.
  std::int32_t next_hit(UnitHandle victim);
};

inline Action add_one_to(std::uint32_t counter) {
  return {Action::Kind::add_to_counter, counter, 1};
}

inline Task convoy_to(Vec2 place) {
  return {TaskKind::convoy, {{place}}};
}

}  // namespace muster::sim::test

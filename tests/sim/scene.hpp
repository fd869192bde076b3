#pragma once

#include <functional>
#include <optional>
#include <ostream>
#include <vector>

#include "sim/world.hpp"
#include "tests/sim/plain_scenario.hpp"

namespace muster::sim {

// For Google Test's messages.
std::ostream& operator<<(std::ostream& out, Length length);
std::ostream& operator<<(std::ostream& out, Vec2 place);
std::ostream& operator<<(std::ostream& out, Resources amount);
std::ostream& operator<<(std::ostream& out, Refusal refusal);

}  // namespace muster::sim

namespace muster::sim::test {

// In world units, for EXPECT_NEAR.
double real(Length length);
double distance(Vec2 a, Vec2 b);

// A copy of what tests most often read of a unit. The rest is in Scene::units().
struct Unit {
  UnitTypeId type{};
  SeatId seat{};
  std::int32_t health = 0;
  bool finished = false;
  Vec2 position;
  Length altitude;
  Vec3 velocity;
  Angle heading;
  Length speed;
  Posture posture{};
  Verb verb{};
  std::size_t queued = 0;
  UnitHandle target;
};

// A world made from plain_scenario() on first use. It throws, and so fails the test, if it is asked for a
// unit that is not there or if a run ends with an invariant broken.
class Scene {
 public:
  explicit Scene(std::size_t seats = 2) : scenario_(plain_scenario(seats)) {}

  // Only before the first use.
  Scenario& scenario();
  Rules& rules() { return scenario().rules; }
  Map& map() { return scenario().map; }
  UnitType& edit(UnitTypeId id) { return rules().unit_types[index_of(id)]; }
  Weapon& edit(WeaponId id) { return rules().weapons[index_of(id)]; }
  Weapon& mount(UnitTypeId type, Slot slot, WeaponId weapon);

  World& world();
  const State& state() { return world().state(); }
  const Units& units() { return state().units; }
  Tick tick() { return state().globals.tick; }
  std::uint64_t rounds_launched() { return state().globals.rounds_launched; }

  UnitHandle spawn(SeatId seat, UnitTypeId type, Vec2 place, Angle heading = {});
  // Changes the state between ticks, to set up what would take long to reach.
  void alter(const std::function<void(State&)>& change);

  // Each runs one tick, which begins with the order. The first two take the seat from the first unit, and
  // throw if it is refused.
  void order(const std::vector<UnitHandle>& group, Command command);
  void queue(const std::vector<UnitHandle>& group, Command command);
  std::optional<Refusal> attempt(const Order& order);

  void run(Tick ticks);
  // The ticks that it took, or nothing if the condition had not come true by the limit.
  std::optional<Tick> run_until(const std::function<bool()>& done, Tick limit = seconds(120));

  bool alive(UnitHandle unit) { return world().find(unit).has_value(); }
  Row row(UnitHandle unit);
  Unit operator[](UnitHandle unit);
  std::vector<UnitHandle> all(SeatId seat, UnitTypeId type);
  Resources stock(SeatId seat) { return state().seats.stock[index_of(seat)]; }
  // Those of that kind since the scene began.
  std::vector<Event> events(Event::Kind kind) const;

 private:
  std::vector<RefusedOrder> step(std::span<const Order> orders);
  void insist(const Order& order);
  void check_invariants();

  Scenario scenario_;
  std::optional<World> world_;
  std::vector<Event> events_;
};

}  // namespace muster::sim::test

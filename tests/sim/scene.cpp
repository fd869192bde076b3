#include "tests/sim/scene.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "sim/state/invariants.hpp"

namespace muster::sim {

std::ostream& operator<<(std::ostream& out, Length length) {
  return out << test::real(length) << " u";
}
std::ostream& operator<<(std::ostream& out, Vec2 place) {
  return out << '(' << place.x << ", " << place.z << ')';
}
std::ostream& operator<<(std::ostream& out, Resources amount) {
  return out << static_cast<double>(amount.metal) / Resources::per_unit << " metal and "
             << static_cast<double>(amount.energy) / Resources::per_unit << " energy";
}
std::ostream& operator<<(std::ostream& out, Refusal refusal) {
  return out << explain(refusal);
}

}  // namespace muster::sim

namespace muster::sim::test {

double real(Length length) {
  return static_cast<double>(length.raw) / Length::per_unit;
}

double distance(Vec2 a, Vec2 b) {
  return std::hypot(real(a.x - b.x), real(a.z - b.z));
}

Scenario& Scene::scenario() {
  if (world_) throw std::logic_error("the world has been made already");
  return scenario_;
}

Weapon& Scene::mount(UnitTypeId type, Slot slot, WeaponId weapon) {
  edit(type).weapons[index_of(slot)] = weapon;
  return edit(weapon);
}

World& Scene::world() {
  if (!world_) world_.emplace(scenario_);
  return *world_;
}

UnitHandle Scene::spawn(SeatId seat, UnitTypeId type, Vec2 place, Angle heading) {
  const auto unit = world().spawn(seat, type, place, heading);
  if (!unit) throw std::runtime_error("there is no room for a " + scenario_.rules[type].name);
  return *unit;
}

void Scene::alter(const std::function<void(State&)>& change) {
  State changed = state();
  change(changed);
  if (const auto loaded = world().load(std::move(changed)); !loaded) throw std::runtime_error(loaded.error());
}

void Scene::order(const std::vector<UnitHandle>& group, Command command) {
  insist({(*this)[group.front()].seat, group, std::move(command)});
}

void Scene::queue(const std::vector<UnitHandle>& group, Command command) {
  insist({(*this)[group.front()].seat, group, std::move(command), true});
}

std::optional<Refusal> Scene::attempt(const Order& order) {
  const std::vector<RefusedOrder> refused = step({&order, 1});
  check_invariants();
  return refused.empty() ? std::nullopt : std::optional(refused.front().reason);
}

void Scene::run(Tick ticks) {
  run_until([] { return false; }, ticks);
}

std::optional<Tick> Scene::run_until(const std::function<bool()>& done, Tick limit) {
  Tick ticks = 0;
  bool reached = done();
  for (; !reached && ticks < limit; ++ticks) {
    step({});
    reached = done();
  }
  check_invariants();
  return reached ? std::optional(ticks) : std::nullopt;
}

Row Scene::row(UnitHandle unit) {
  const auto found = world().find(unit);
  if (!found) throw std::runtime_error("the unit is dead at tick " + std::to_string(tick()));
  return *found;
}

Unit Scene::operator[](UnitHandle unit) {
  const Row index = row(unit);
  const Units& table = units();
  return {table.type[index],     table.seat[index],     table.health[index],    table.work_left[index] == 0,
          table.position[index], table.altitude[index], table.velocity[index],  table.heading[index],
          table.speed[index],    table.posture[index],  table.step[index].verb, table.queue_length[index],
          table.target[index]};
}

std::vector<UnitHandle> Scene::all(SeatId seat, UnitTypeId type) {
  std::vector<UnitHandle> found;
  const Units& table = units();
  for (Row index = 0; index < table.size(); ++index) {
    if (table.seat[index] == seat && table.type[index] == type) found.push_back(table.handle[index]);
  }
  return found;
}

std::vector<Event> Scene::events(Event::Kind kind) const {
  std::vector<Event> found;
  std::ranges::copy_if(events_, std::back_inserter(found),
                       [kind](const Event& event) { return event.kind == kind; });
  return found;
}

std::vector<RefusedOrder> Scene::step(std::span<const Order> orders) {
  std::vector<RefusedOrder> refused = world().step(orders);
  std::ranges::copy(world().events(), std::back_inserter(events_));
  return refused;
}

void Scene::insist(const Order& order) {
  if (const auto refusal = attempt(order))
    throw std::runtime_error("the order was refused: " + std::string(explain(*refusal)));
}

void Scene::check_invariants() {
  if (const auto fault = broken_invariant(scenario_, state()))
    throw std::runtime_error("at tick " + std::to_string(tick()) + ", " + *fault);
}

}  // namespace muster::sim::test

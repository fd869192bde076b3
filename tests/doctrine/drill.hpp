#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {

// A scene 4,096 u square, in which everything but a flag sees far and no shot does harm until a test says so.
// The plane has a missile against aircraft, and the helicopter a cannon.
struct Drill : Scene {
  static constexpr WeaponId deadly_shell{weapon::count};

  explicit Drill(std::uint64_t seed = 1, std::size_t seats = 2) : Scene(seats) {
    scenario().seed = seed;
    map().size = at(4096, 4096);
    for (UnitType& each : rules().unit_types) each.sight = each.sight == Length{} ? Length{} : max_sight;
    for (Weapon& each : rules().weapons) each.damage = 0;
    rules().weapons.push_back(
        {.name = "deadly", .kind = RoundKind::shell, .damage = max_points, .round_speed = u(1)});
    rules().doctrine.acquisition_spread = 0;
    mount(type::plane, Slot::anti_air_1, weapon::missile);
    mount(type::helicopter, Slot::gun, weapon::cannon);
  }

  void task(UnitHandle unit, TaskKind kind, std::initializer_list<Vec2> places = {}) {
    Task given{kind};
    for (const Vec2 place : places) given.route.push_back({place});
    order({unit}, given);
  }

  std::vector<UnitHandle> line_of(std::size_t count, UnitTypeId type, Vec2 first, Vec2 spacing) {
    std::vector<UnitHandle> line(count);
    for (UnitHandle& unit : line) unit = spawn(red, type, std::exchange(first, first + spacing));
    return line;
  }

  // In flight at once, so high above the ground, and bound nowhere.
  UnitHandle aloft(SeatId seat, UnitTypeId type, Vec2 place, std::int32_t height, Angle heading = {}) {
    const UnitHandle unit = spawn(seat, type, place, heading);
    const Row index = row(unit);
    const Length speed = type == type::plane ? world().scenario().rules[type].speed : Length{};
    alter([&](State& state) {
      state.units.posture[index] = Posture::flying;
      state.units.altitude[index] += u(height);
      state.units.speed[index] = speed;
    });
    return unit;
  }

  // A transport helicopter, which is unarmed, that stays there.
  UnitHandle hovering(SeatId seat, Vec2 place, std::int32_t height) {
    const UnitHandle unit = aloft(seat, type::transport, place, height);
    const Row index = row(unit);
    const auto raw_height = static_cast<std::uint32_t>(u(height).raw);
    alter([&](State& state) {
      state.units.step[index] = {Verb::hold_station, place, place, {}, raw_height, TaskKind::convoy};
    });
    return unit;
  }

  // By an enemy's shell in the next tick, so that it dies with its orders as they are.
  void kill(UnitHandle unit) {
    const Unit victim = (*this)[unit];
    alter([&](State& state) {
      const Row shell = add_row(state.shells);
      state.shells.id[shell] = RoundId{++state.globals.rounds_launched};
      state.shells.weapon[shell] = deadly_shell;
      state.shells.seat[shell] = victim.seat == red ? blue : red;
      state.shells.place[shell] = victim.position;
    });
    run(1);
  }

  void wound(UnitHandle unit, std::int32_t damage) {
    const Row index = row(unit);
    alter([&](State& state) { state.units.health[index] -= damage; });
  }

  Engagement engagement(UnitHandle unit) { return units().engagement[row(unit)]; }
  TaskKind task_of(UnitHandle unit) { return units().step[row(unit)].task; }
  bool takes(UnitHandle hunter, UnitHandle target, Tick limit = seconds(1)) {
    return run_until([&] { return (*this)[hunter].target == target; }, limit).has_value();
  }
  std::vector<Event> shots_of(UnitHandle unit) const {
    std::vector<Event> shots = events(Event::Kind::launch);
    std::erase_if(shots, [&](const Event& shot) { return shot.unit != unit; });
    return shots;
  }
};

}  // namespace muster::sim::test

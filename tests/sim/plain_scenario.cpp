#include "tests/sim/plain_scenario.hpp"

#include <utility>

namespace muster::sim::test {
namespace {

constexpr Length per_second_squared(std::int32_t count) {
  return u(count) / (ticks_per_second * ticks_per_second);
}

// In the order of their ids.
std::vector<Weapon> plain_weapons() {
  std::vector<Weapon> weapons{
      {.name = "cannon", .range = u(200), .damage = 100, .round_speed = u(20)},
      {.name = "howitzer", .kind = RoundKind::shell, .range = u(800), .damage = 100, .round_speed = u(10)},
      {.name = "bomb", .kind = RoundKind::bomb, .range = u(1000), .damage = 100, .round_speed = u(5)},
      {.name = "missile",
       .kind = RoundKind::missile,
       .guidance = Guidance::radar,
       .hits_air = true,
       .range = u(800),
       .damage = 100,
       .round_speed = per_second(150),
       .motor = {per_second_squared(120), seconds(2), seconds(5)}},
      {.name = "flak",
       .hits_ground = false,
       .hits_air = true,
       .range = u(400),
       .damage = 10,
       .round_speed = u(40)}};
  for (Weapon& each : weapons) each.fire_interval = each.burst_pause = seconds(1);
  return weapons;
}

UnitType vehicle(std::string name, Mobility mobility, std::int32_t radius, std::int32_t speed) {
  return {.name = std::move(name),
          .mobility = mobility,
          .health = 1000,
          .radius = u(radius),
          .height = u(10),
          .cost = Resources::whole(100, 200),
          .build_time = 10,
          .speed = per_second(speed),
          .acceleration = per_second_squared(speed / 2),
          .turn_rate = degrees(6),
          .sight = u(320),
          .muzzle = {{}, u(8)}};
}

UnitType structure(std::string name, std::int32_t footprint) {
  UnitType made = vehicle(std::move(name), Mobility::structure, 8 * footprint, 0);
  made.footprint = footprint;
  made.height = u(30);
  return made;
}

UnitType aircraft(std::string name, Mobility mobility, std::int32_t speed, std::int32_t height,
                  Length climb) {
  UnitType made = vehicle(std::move(name), mobility, 10, speed);
  made.turn_rate = degrees(3);
  made.cruise_height = u(height);
  made.climb_rate = climb;
  return made;
}

// In the order of their ids.
std::vector<UnitType> plain_types() {
  std::vector<UnitType> types{structure("flag", 1),
                              vehicle("tank", Mobility::ground, 8, 60),
                              vehicle("dummy", Mobility::ground, 8, 60),
                              vehicle("commander", Mobility::ground, 8, 60),
                              vehicle("builder", Mobility::ground, 8, 60),
                              structure("factory", 4),
                              structure("extractor", 2),
                              structure("tower", 2),
                              structure("radar", 2),
                              aircraft("plane", Mobility::plane, 240, 520, per_second(120)),
                              aircraft("helicopter", Mobility::helicopter, 90, 40, per_second(15)),
                              aircraft("heavy_helicopter", Mobility::helicopter, 60, 40, per_second(15) / 2),
                              vehicle("ship", Mobility::ship, 16, 60),
                              vehicle("carrier", Mobility::ship, 48, 30),
                              structure("pad", 3),
                              aircraft("transport", Mobility::helicopter, 90, 40, per_second(15)),
                              vehicle("locomotive", Mobility::train, 12, 90),
                              vehicle("wagon", Mobility::train, 12, 0)};
  const auto edit = [&](UnitTypeId id) -> UnitType& { return types[index_of(id)]; };
  edit(type::flag).sight = {};
  edit(type::flag).cost = {};
  edit(type::tank).weapons[0] = edit(type::tower).weapons[0] = weapon::cannon;
  for (const UnitTypeId id : {type::commander, type::builder}) {
    edit(id).build_power = 1;
    edit(id).build_range = u(64);
    edit(id).builds = {type::factory, type::extractor, type::tower, type::radar, type::pad};
  }
  edit(type::commander).commander = edit(type::commander).captures = true;
  edit(type::factory).build_power = 1;
  edit(type::factory).builds = {type::tank, type::dummy, type::builder, type::plane, type::helicopter};
  edit(type::extractor).on_metal_spot = true;
  edit(type::extractor).production = Resources::whole(3, 0).scaled(1, ticks_per_second);
  edit(type::radar).radar = {5, u(50)};
  edit(type::ship).turn_rate = edit(type::carrier).turn_rate = degrees(1);
  edit(type::carrier).berths = 4;
  edit(type::pad).berths = 2;
  edit(type::pad).height = u(2);
  edit(type::transport).passengers = 2;
  return types;
}

Rules plain_rules() {
  return {.unit_limit = 1000,
          .starting_resources = Resources::whole(1000, 1000),
          .base_storage = Resources::whole(2000, 2000),
          .gravity = per_second_squared(30),
          .max_slope = u(10),
          .ship_depth = u(8),
          .road_speed_percent = 150,
          .leash = u(200),
          .wreck_percent = 50,
          .wreck_life = seconds(60),
          .self_destruct_time = seconds(3),
          .missiles = {.seeker_gain = u(4),
                       .dead_band = u(1) / 10'000,
                       .loft_beyond = u(200),
                       .loft_gone_at = u(50),
                       .loft_percent = 10,
                       .max_loft = u(300),
                       .fuse_radius = u(20),
                       .decoy_warning = seconds(6),
                       .decoy_life = seconds(3),
                       .decoy_percent = 50},
          .flight = {degrees(60), per_second(5), per_second(5) / 2, u(30), seconds(2)},
          .computer = {.income_percent = {50, 70, 100}, .profile = {}},
          .weapons = plain_weapons(),
          .unit_types = plain_types()};
}

}  // namespace

Scenario plain_scenario(std::size_t seats) {
  Scenario scenario{.rules = plain_rules(), .map = {.size = at(2048, 2048)}, .seats = {}, .seed = 1};
  scenario.map.army = {{.type = type::flag, .count = 1, .spacing = {}, .ahead = {}, .right = {}}};
  for (std::uint32_t seat = 0; seat < seats; ++seat) {
    scenario.seats.push_back({static_cast<TeamId>(seat), seat});
    scenario.map.starts.push_back({at(8 + 32 * static_cast<std::int32_t>(seat), 8), {}});
  }
  return scenario;
}

}  // namespace muster::sim::test

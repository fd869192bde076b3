#include "tests/sim/random_match.hpp"

#include <cstdlib>
#include <limits>
#include <string>
#include <utility>

#include "tests/sim/plain_scenario.hpp"

namespace muster::sim::test {
namespace {

void lay_out(Map& map) {
  map.landforms = {plateau(at(1900, 0), at(1900, 2047), u(450), u(-40)),
                   plateau(at(0, 1500), at(1500, 1500), u(60), u(-40)),
                   plateau(at(500, 500), at(500, 900), u(60), u(140)),
                   {Landform::Mode::raise, at(1000, 800), at(1000, 800), u(20), u(250), u(70)}};
  map.roads = {{at(800, 100), at(800, 1200), at(700, 1950)}};
  map.rails = {{at(100, 200), at(1300, 200), at(1300, 1300)}};
  map.trains = {{0, 0, {type::locomotive, type::wagon, type::wagon}}};
  map.metal_spots = {at(200, 600), at(1100, 500), at(300, 1800), at(1000, 1200)};
  map.neutrals = {{type::tower, at(200, 1200)}, {type::tank, at(1100, 1100)}};
  // Random orders would seldom bring two formations to battle, or set a patrol on an intruder.
  const auto group = [&](std::uint32_t start, Vec2 place, const std::vector<UnitTypeId>& units, Task task) {
    map.groups.push_back({start, {place, {}}, units, 2, u(32), 0, std::move(task)});
  };
  const std::vector<UnitTypeId> squadron(3, type::tank);
  group(0, at(200, 400), squadron, {TaskKind::tank_formation, {{at(220, 400), true}, {at(300, 900)}}});
  group(1, at(1100, 300), squadron, {TaskKind::tank_formation, {{at(1080, 300), true}}, {}, {}, 0, true});
  group(0, at(100, 1900), {type::plane}, {TaskKind::combat_air_patrol});
}

void arm(Rules& rules) {
  const auto variant = [&](WeaponId base, auto change) {
    Weapon made = rules[base];
    change(made);
    rules.weapons.push_back(made);
    return static_cast<WeaponId>(rules.weapons.size() - 1);
  };
  const WeaponId rack = variant(weapon::missile, [](Weapon& made) {
    made.salvo = 4;
    made.splash = u(40);
    made.ammunition = 3;
    made.restock = seconds(2);
  });
  const WeaponId seeker = variant(weapon::missile, [](Weapon& made) {
    made.guidance = Guidance::infrared;
    made.ammunition = 2;
    made.one_in_the_air = true;
  });
  const WeaponId guided = variant(weapon::bomb, [](Weapon& made) {
    made.guidance = Guidance::laser;
    made.ammunition = 2;
  });
  const WeaponId mortar = variant(weapon::howitzer, [](Weapon& made) {
    made.min_range = made.scatter = made.splash = u(60);
    made.burst = 3;
    made.fire_interval = made.shell_delay = 5;
  });
  constexpr WeaponId none = WeaponId::none;
  const auto edit = [&](UnitTypeId id) -> UnitType& { return rules.unit_types[index_of(id)]; };
  edit(type::tank).weapons = {weapon::cannon, rack, none, none, none};
  edit(type::tower).weapons = {weapon::cannon, none, weapon::flak, seeker, none};
  edit(type::dummy).weapons[0] = edit(type::ship).weapons[0] = edit(type::wagon).weapons[0] = mortar;
  edit(type::plane).weapons = {none, rules.missiles.hit_at_once ? weapon::bomb : guided, seeker, none, none};
  edit(type::helicopter).weapons[0] = seeker;
  edit(type::plane).decoy_interval = edit(type::helicopter).decoy_interval = seconds(1);
  edit(type::helicopter).designator_range = edit(type::plane).designator_range = u(900);
  edit(type::ship).passengers = edit(type::wagon).passengers = edit(type::dummy).passengers = 2;
  edit(type::carrier).radar = {10, u(30)};
  edit(type::factory).builds.insert(edit(type::factory).builds.end(), {type::ship, type::transport});
  edit(type::extractor).energy_use = 2000;
  edit(type::commander).production = {5000, 9000};
  edit(type::heavy_helicopter).builds = edit(type::builder).builds;
  edit(type::heavy_helicopter).build_range = u(100);
  edit(type::heavy_helicopter).captures = edit(type::builder).captures = true;
  edit(type::heavy_helicopter).build_power = edit(type::builder).build_power = 8;
  edit(type::factory).build_power = 5;
  edit(type::helicopter).recon_range = u(400);
  edit(type::builder).soldier = edit(type::dummy).soldier = true;
  edit(type::dummy).grenade = weapon::howitzer;
  edit(type::transport).weapons[index_of(Slot::secondary)] = weapon::bomb;
}

struct Stretcher {
  template <class T>
  void operator()(T& figure, T least, T most) const {
    if (random->below(2) == 0) figure = random->below(3) == 0 ? least : most;
  }

  void operator()(Weapon& weapon) const {
    const Stretcher& stretch = *this;
    stretch(weapon.range, u(61), max_reach);
    stretch(weapon.damage, 0, max_points);
    stretch(weapon.splash, Length{}, max_splash);
    stretch(weapon.scatter, Length{}, max_splash);
    stretch(weapon.round_speed, per_second(1), max_round_speed);
    stretch(weapon.burst, 1, max_burst);
    stretch(weapon.burst_pause, Tick{1}, max_interval);
    stretch(weapon.motor.thrust, Length{}, max_round_speed);
    stretch(weapon.motor.flight_time, seconds(1) / 2, seconds(30));
  }

  void operator()(UnitType& type) const {
    const Stretcher& stretch = *this;
    stretch(type.health, 1, max_points);
    stretch(type.height, u(1), max_unit_height);
    stretch(type.cost, Resources{}, Resources::whole(max_cost, max_cost));
    stretch(type.build_time, 1, max_cost);
    stretch(type.sight, Length{}, max_sight);
    stretch(type.muzzle, Vec3{}, Vec3{{max_unit_radius, -max_unit_radius}, max_unit_height});
    if (type.build_power > 0) stretch(type.build_power, 1, max_build_power);
    stretch(type.build_range, cell_size, max_reach);
    if (type.is_structure()) {
      stretch(type.footprint, 1, max_footprint);
      type.radius = cell_size * type.footprint / 2;
      return;
    }
    const Length fastest = type.is_aircraft() ? max_air_speed : max_surface_speed;
    stretch(type.radius, u(1), max_unit_radius);
    if (type.speed > Length{}) stretch(type.speed, per_second(1), fastest);
    stretch(type.acceleration, per_second(1) / ticks_per_second, fastest / ticks_per_second);
    stretch(type.turn_rate, Turn{6}, degrees(90));
    stretch(type.cruise_height, u(1), max_cruise_height);
    stretch(type.climb_rate, per_second(1), max_air_speed);
  }

  Random* random;
};

class OrderMaker {
 public:
  OrderMaker(const World& world, Random& random) : state_(world.state()), random_(random) {}

  Order order() {
    Order made{one_in(60) ? any_seat() : static_cast<SeatId>(below(3)), {}, command(), one_in(2)};
    const bool of_the_seat = made.command.index() >= Command(Give{}).index() && one_in(2);
    for (std::uint32_t count = of_the_seat ? 0 : 1 + below(6); count > 0; --count)
      made.units.push_back(one_in(60) ? any_unit() : unit_of(made.seat));
    if (auto* task = std::get_if<Task>(&made.command)) {
      if (task->kind == TaskKind::escort) task->subject = unit_of(made.seat);
      // Few units can take any one task.
      for (int more = 0; more < 6; ++more) made.units.push_back(unit_of(made.seat));
    }
    if (auto* aimed = std::get_if<AtUnit>(&made.command); aimed != nullptr && one_in(2))
      aimed->target = unit_of(made.seat);
    return made;
  }

 private:
  std::uint32_t below(std::size_t bound) {
    return static_cast<std::uint32_t>(random_.below(static_cast<std::int32_t>(bound)));
  }
  bool one_in(std::size_t times) { return below(times) == 0; }
  std::uint32_t number(std::size_t usual) {
    return one_in(20) ? static_cast<std::uint32_t>(random_.next()) : below(usual);
  }
  SeatId any_seat() { return static_cast<SeatId>(number(4)); }
  UnitTypeId any_type() { return static_cast<UnitTypeId>(number(type::count)); }

  UnitHandle any_unit() {
    if (one_in(20) || state_.units.size() == 0) return {static_cast<std::uint32_t>(random_.next())};
    return state_.units.handle[below(state_.units.size())];
  }

  UnitHandle unit_of(SeatId seat) {
    for (int tries = 0; tries < 20 && state_.units.size() > 0; ++tries) {
      const Row row = below(state_.units.size());
      if (state_.units.seat[row] == seat) return state_.units.handle[row];
    }
    return {};
  }

  Length coordinate() {
    if (one_in(40)) return {one_in(2) ? std::numeric_limits<std::int32_t>::min() : -1};
    if (one_in(10)) return {one_in(2) ? 0 : u(2048).raw - 1};
    return {static_cast<std::int32_t>(number(static_cast<std::size_t>(u(2048).raw)))};
  }

  Vec2 place() {
    if (one_in(3) && state_.units.size() > 0) return state_.units.position[below(state_.units.size())];
    return {coordinate(), coordinate()};
  }

  Verb verb(Verb first, std::size_t count) {
    return static_cast<Verb>(static_cast<std::uint32_t>(first) + number(count));
  }

  March march() {
    March made{{}, state_.globals.tick + number(30), one_in(2)};
    for (std::uint32_t count = below(4); count > 0; --count) made.route.push_back({place(), one_in(8)});
    return made;
  }

  Task task() {
    const March way = march();
    Task made{static_cast<TaskKind>(number(task_kind_count)), way.route, {}, {}, way.start_at, way.loop};
    for (Waypoint& waypoint : made.route) waypoint.height = {one_in(2) ? 0 : coordinate().raw / 4};
    for (std::uint32_t count = made.kind == TaskKind::artillery ? below(4) : 0; count > 0; --count)
      made.targets.push_back(place());
    if (one_in(6)) made.subject = any_unit();
    return made;
  }

  // Those that end things are rare, or there would soon be nothing left to test.
  Command rare_command() {
    if (one_in(200)) return Resign{};
    switch (below(5)) {
      case 0: return SelfDestruct{};
      case 1: return Stop{};
      case 2: return Ally{any_seat(), one_in(2)};
      case 3: return AdvanceSharedStream{number(5)};
      default: return Give{any_seat(), number(100), number(100)};
    }
  }

  Command command() {
    switch (below(20)) {
      case 0: return Build{any_type(), place()};
      case 1: return Produce{any_type(), number(60)};
      case 2: return Reclaim{WreckId{number(index_of(state_.globals.last_wreck) + 2)}};
      case 3:
        return Stance{static_cast<MoveStance>(number(3)), static_cast<FireStance>(number(3)), one_in(8)};
      case 4: return JoinSquad{number(squad_count)};
      case 5: return march();
      case 6:
      case 7: return rare_command();
      case 8:
      case 9:
      case 10:
      case 11: return task();
      default: break;
    }
    if (one_in(2)) return AtPlace{verb(Verb::move, 5), place()};
    return AtUnit{verb(Verb::attack, 6), any_unit()};
  }

  const State& state_;
  Random& random_;
};

}  // namespace

Scenario varied_scenario(std::uint64_t seed) {
  Scenario scenario = plain_scenario(3);
  scenario.seed = seed;
  scenario.seats[1].computer = Level::medium;
  if (seed % 4 == 0) scenario.seats[2].team = scenario.seats[1].team;
  Rules& rules = scenario.rules;
  rules.victory = seed % 5 == 0 ? Victory::last_commander : Victory::last_unit;
  rules.missiles.hit_at_once = seed % 3 == 0;
  rules.unit_limit = 45;
  rules.wreck_life = seconds(15);
  rules.unit_types[index_of(type::plane)].one_pass = seed % 2 == 0;
  lay_out(scenario.map);
  arm(rules);
  return scenario;
}

Scenario extreme_scenario(std::uint64_t seed) {
  Scenario scenario = varied_scenario(seed);
  Random random{seed};
  const Stretcher stretch{&random};
  Rules& rules = scenario.rules;
  for (Weapon& weapon : rules.weapons) stretch(weapon);
  // The first is the flag, which has to fit in its corner.
  for (UnitType& type : std::span(rules.unit_types).subspan(1)) stretch(type);
  stretch(rules.gravity, Length{1}, max_gravity);
  stretch(rules.road_speed_percent, 100, 200);
  stretch(rules.leash, Length{}, max_reach);
  stretch(rules.missiles.seeker_gain, Length{}, u(30));
  stretch(rules.missiles.loft_percent, 0, 100);
  stretch(rules.missiles.fuse_radius, u(1), max_splash);
  stretch(rules.flight.max_bank, degrees(1), degrees(89));
  stretch(rules.flight.descent, per_second(1), max_air_speed);
  stretch(rules.forces[0].burst_percent, 1, 1000);
  stretch(rules.forces[0].interval_percent, 1, 1000);
  stretch(rules.forces[0].attention_percent, 1, 1000);
  for (Length& attention : rules.doctrine.attention) stretch(attention, Length{}, max_reach);
  stretch(rules.doctrine.acquisition_spread, Tick{0}, max_interval);
  stretch(rules.doctrine.battle.scatter, Length{}, max_reach);
  stretch(rules.doctrine.battle.reach, Length{}, max_reach);
  stretch(rules.infantry.alertness, Roll{1, 1}, Roll{max_soldier_stat, max_soldier_stat});
  stretch(rules.infantry.mobility, Roll{1, 1}, Roll{max_soldier_mobility, max_soldier_mobility});
  stretch(rules.infantry.players, Difficulty::easy, Difficulty::mega);
  stretch(rules.starting_resources, Resources{}, Resources::whole(max_cost, max_cost));
  stretch(scenario.map.landforms[2].height, -max_terrain_height, max_terrain_height);
  return scenario;
}

World populated(Scenario scenario) {
  Random random{scenario.seed};
  World world(std::move(scenario));
  for (const SeatId seat : {red, blue, green}) {
    // Two of each type but the cars, which the map puts on their rail.
    for (std::size_t n = 0; n < 2 * index_of(type::locomotive); ++n) {
      const auto type = static_cast<UnitTypeId>(n / 2);
      for (int tries = 0; tries < 20; ++tries) {
        if (world.spawn(seat, type, at(random.below(2048), random.below(2048)))) break;
      }
    }
  }
  return world;
}

std::vector<Order> random_orders(const World& world, Random& random) {
  std::vector<Order> orders;
  // Busy spells alternate with quiet ones, in which orders have time to be carried out.
  const std::int32_t chance = world.state().globals.tick % 600 < 150 ? 2 : 12;
  while (random.below(chance) == 0) orders.push_back(OrderMaker(world, random).order());
  return orders;
}

std::uint64_t seed_count(std::uint64_t usual) {
  const char* const soak = std::getenv("MUSTER_SOAK");  // NOLINT(concurrency-mt-unsafe): one thread.
  return soak == nullptr ? usual : usual * std::stoull(soak);
}

}  // namespace muster::sim::test

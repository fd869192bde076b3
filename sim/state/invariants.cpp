#include "sim/state/invariants.hpp"

#include <algorithm>

#include "sim/ground/rail.hpp"
#include "sim/lifecycle.hpp"
#include "sim/state/doctrine_invariants.hpp"
#include "sim/state/field_bytes.hpp"
#include "sim/state/mission_invariants.hpp"

namespace muster::sim {
namespace {

// Null if all is well.
using Fault = const char*;

// Beyond what any seat can store or score, and far from overflow.
constexpr std::int64_t max_total = std::int64_t{1} << 50U;
constexpr std::int32_t max_progress = 1'000'000'000;

// Unlike abs(), this is safe for any value.
bool at_most(Length value, Length bound) {
  return value >= -bound && value <= bound;
}
bool at_most(Vec2 value, Length bound) {
  return at_most(value.x, bound) && at_most(value.z, bound);
}
bool at_most(Vec3 value, Length bound) {
  return at_most(value.ground, bound) && at_most(value.y, bound);
}
bool plausible(Resources amount) {
  return amount.metal >= 0 && amount.energy >= 0 && amount.metal <= max_total && amount.energy <= max_total;
}
// Upkeep may exceed what is made.
bool plausible_income(Resources income) {
  return std::max(income.metal, income.energy) <= max_total &&
         std::min(income.metal, income.energy) >= -max_total;
}

class Checker {
 public:
  Checker(const Scenario& scenario, const State& state)
      : scenario_(scenario), rules_(scenario.rules), map_(scenario.map), state_(state), units_(state.units) {}

  // Each relies on those before it.
  Fault first_fault() {
    for (const auto check : {&Checker::table_sizes, &Checker::globals, &Checker::handles, &Checker::units,
                             &Checker::hosts, &Checker::structures, &Checker::queues, &Checker::trains,
                             &Checker::wrecks, &Checker::rounds, &Checker::round_ids}) {
      if (const Fault fault = (this->*check)()) return fault;
    }
    if (const Fault fault = broken_doctrine(scenario_, state_)) return fault;
    return broken_mission(scenario_, state_, *roster_);
  }

 private:
  const UnitType& type_of(Row row) const { return rules_[units_.type[row]]; }

  Fault table_sizes() {
    bool ragged = false;
    tables(state_, [&](std::string_view, const auto& table) {
      std::optional<std::size_t> rows;
      columns(table, [&](std::string_view, const auto& field) {
        ragged = ragged || cells_of(field).size() != rows.value_or(cells_of(field).size());
        rows = cells_of(field).size();
      });
    });
    if (ragged) return "a table's columns differ in length";
    const FogLayout fog(scenario_);
    if (state_.seats.kills.size() != scenario_.seats.size() + 1)
      return "the number of seats is not the match's";
    if (state_.teams.alliances_offered.size() != max_teams) return "the number of teams is wrong";
    if (state_.fog.seen.size() != fog.teams().size() * fog.sheet_words())
      return "the fog does not fit the map";
    const Row most = std::max(
        {state_.projectiles.size(), state_.shells.size(), state_.missiles.size(), state_.decoys.size()});
    return most > max_rounds || state_.wrecks.size() > max_wrecks ? "there are too many rounds or wrecks"
                                                                  : nullptr;
  }

  Fault globals() {
    const Globals& globals = state_.globals;
    if (globals.phase > Phase::decided) return "the phase is unknown";
    if (globals.winner != TeamId::none &&
        (globals.phase != Phase::decided || index_of(globals.winner) >= max_teams)) {
      return "the winner is no team, or the match is undecided";
    }
    if (globals.rounds_launched !=
        globals.rounds_detonated + globals.rounds_fizzled + state_.rounds_in_flight()) {
      return "rounds launched are not those detonated, fizzled and in flight";
    }
    const Seats& seats = state_.seats;
    for (std::size_t seat = 0; seat < seats.status.size(); ++seat) {
      if (seats.status[seat] > SeatStatus::defeated) return "a seat's status is unknown";
      if (!plausible(seats.stock[seat]) || !plausible(seats.storage[seat]) ||
          !plausible(seats.demand[seat]) || !plausible_income(seats.income[seat]) ||
          seats.value_destroyed[seat] > max_total) {
        return "a seat's resources or score are out of range";
      }
    }
    return nullptr;
  }

  Fault handles() {
    std::vector<bool> taken(units_.handle.size() + state_.spare_handles.handle.size());
    for (const auto* handles : {&units_.handle, &state_.spare_handles.handle}) {
      for (const UnitHandle handle : *handles) {
        if (handle.generation() == 0 || handle.slot() >= taken.size() || taken[handle.slot()]) {
          return "the handles do not fill their slots once each";
        }
        taken[handle.slot()] = true;
      }
    }
    roster_.emplace(state_);
    return nullptr;
  }

  Fault units() {
    Column<std::uint32_t> alive(state_.seats.units_alive.size());
    for (Row row = 0; row < units_.size(); ++row) {
      if (index_of(units_.type[row]) >= rules_.unit_types.size()) return "a unit's type is unknown";
      if (index_of(units_.seat[row]) >= alive.size()) return "a unit's seat is unknown";
      ++alive[index_of(units_.seat[row])];
      if (const Fault fault = condition(row)) return fault;
      if (const Fault fault = motion(row)) return fault;
      if (!fits(units_.step[row], row)) return "a unit's step is not one that it could have";
    }
    return alive == state_.seats.units_alive ? nullptr : "a seat's count of units is wrong";
  }

  Fault condition(Row row) const {
    const UnitType& type = type_of(row);
    if (units_.health[row] < 1 || units_.health[row] > type.health) return "a unit's health is out of range";
    if (units_.work_left[row] < 0 || units_.work_left[row] > (type.is_structure() ? total_work(type) : 0) ||
        units_.progress[row] < 0 || units_.progress[row] > max_progress) {
      return "a unit's work is out of range";
    }
    const bool known =
        units_.move_stance[row] <= MoveStance::roam && units_.fire_stance[row] <= FireStance::at_will;
    return known && units_.squad[row] < squad_count ? nullptr : "a unit's stance or squad is unknown";
  }

  Fault motion(Row row) const {
    const UnitType& type = type_of(row);
    const Posture posture = units_.posture[row];
    const bool carried = posture == Posture::carried && type.mobility == Mobility::ground;
    const bool aircraft_posture = posture >= Posture::parked && posture <= Posture::landing;
    if (type.is_aircraft() ? !aircraft_posture : posture != Posture::surface && !carried)
      return "a unit's posture is not of its kind";
    // A berth on a deck may overhang the margin.
    const Length margin = type.is_aircraft() || carried ? flying_margin + max_unit_radius * 4 : Length{};
    if (!map_.contains(units_.position[row], margin) || !map_.contains(units_.post[row]) ||
        !at_most(units_.altitude[row], max_altitude)) {
      return "a unit is off the map";
    }
    if (type.is_aircraft() ? !at_most(units_.waypoint[row], max_unit_radius)
                           : !map_.contains(units_.waypoint[row])) {
      return "a unit's waypoint is off the map";
    }
    const Length fastest =
        type.is_aircraft() || type.mobility == Mobility::train ? max_air_speed * 2 : max_surface_speed * 2;
    const bool sane = at_most(units_.velocity[row], fastest + world_units(1)) &&
                      at_most(units_.speed[row], fastest) && units_.bank[row] >= degrees(-90) &&
                      units_.bank[row] <= degrees(90);
    return sane ? nullptr : "a unit is too fast";
  }

  bool fits(const Step& step, Row row) const {
    const UnitType& type = type_of(row);
    if (!fits_task(step, type) || !map_.contains(step.anchor)) return false;
    if (step.verb == Verb::follow ? !at_most(step.goal, max_stray) : !map_.contains(step.goal)) return false;
    switch (step.verb) {
      case Verb::build:
      case Verb::produce:
        return (step.verb == Verb::produce) == type.is_structure() &&
               step.detail < rules_.unit_types.size() &&
               std::ranges::count(type.builds, static_cast<UnitTypeId>(step.detail)) > 0;
      case Verb::join_squad: return step.detail < squad_count;
      case Verb::march:
      case Verb::march_round: return step.detail <= static_cast<std::uint32_t>(max_surface_speed.raw);
      default: return true;
    }
  }

  // Whether it could be aboard that unit, or bound for it. No chain of hosts can then close on itself.
  bool can_hold(Row host, Row row) const {
    if (units_.posture[host] == Posture::carried) return false;
    if (units_.posture[row] == Posture::carried) return type_of(host).passengers > 0;
    return type_of(row).is_aircraft() && type_of(host).berths > 0 && !type_of(host).is_aircraft();
  }

  Fault hosts() {
    for (Row row = 0; row < units_.size(); ++row) {
      const Posture posture = units_.posture[row];
      if (units_.host[row] == UnitHandle{} && posture != Posture::carried) continue;
      const auto host = roster_->find(state_, units_.host[row]);
      // One in the air may not have noticed yet that its host is lost.
      const bool airborne = posture == Posture::flying || posture == Posture::landing;
      const bool aboard = host && posture != Posture::rolling && units_.seat[*host] == units_.seat[row];
      if ((!airborne && !aboard) || (host && !can_hold(*host, row)))
        return "a unit is aboard something that cannot hold it";
    }
    return nullptr;
  }

  Fault structures() {
    Raster<std::uint8_t> built_on;
    bool clash = false;
    for (Row row = 0; row < units_.size(); ++row) {
      if (!type_of(row).is_structure()) continue;
      if (built_on.values().empty()) built_on = Raster<std::uint8_t>(cell_at(map_.size));
      Footprint::nearest(units_.position[row], type_of(row).footprint).for_each([&](Cell cell) {
        clash = clash || !built_on.contains(cell) || built_on[cell]++ > 0;
      });
    }
    return clash ? "structures overlap each other or the map's edge" : nullptr;
  }

  Fault queues() {
    const Queues& queues = state_.queues;
    std::vector<bool> listed(queues.size());
    // Returns the last link, or nothing if the list is broken.
    const auto walk = [&](QueueLink link, auto visit) -> std::optional<QueueLink> {
      QueueLink last = 0;
      for (; link != 0; last = link, link = queues.next[link - 1]) {
        if (link > queues.size() || listed[link - 1] || !visit(queues.step[link - 1])) return std::nullopt;
        listed[link - 1] = true;
      }
      return last;
    };
    Column<std::uint32_t> by_seat(state_.seats.queued_steps.size());
    for (Row row = 0; row < units_.size(); ++row) {
      std::uint32_t length = 0;
      const auto last = walk(units_.queue_first[row], [&](const Step& step) {
        return ++length <= max_queued_per_unit && fits(step, row);
      });
      if (last != units_.queue_last[row] || length != units_.queue_length[row])
        return "a unit's queue is broken";
      by_seat[index_of(units_.seat[row])] += length;
    }
    const bool spare_whole =
        walk(state_.globals.spare_queue_rows, [](const Step&) { return true; }).has_value();
    if (!spare_whole || std::ranges::count(listed, false) > 0)
      return "the spare rows of the queues are broken";
    return by_seat == state_.seats.queued_steps ? nullptr : "a seat's count of queued steps is wrong";
  }

  Fault trains() {
    const Cars& cars = state_.cars;
    const std::vector<Rail> rails(map_.rails.begin(), map_.rails.end());
    if (cars.size() > max_units) return "there are too many cars";
    for (Row car = 0; car < cars.size(); ++car) {
      const auto row = roster_->find(state_, cars.unit[car]);
      if (cars.rail[car] >= rails.size() || cars.along[car] < Length{} ||
          cars.along[car] > rails[cars.rail[car]].total() || cars.behind[car] < Length{} ||
          cars.behind[car] > max_unit_radius * 3 || (row && type_of(*row).mobility != Mobility::train)) {
        return "a car is off its rail";
      }
    }
    return nullptr;
  }

  Fault wrecks() {
    const Wrecks& wrecks = state_.wrecks;
    for (Row row = 0; row < wrecks.size(); ++row) {
      if (index_of(wrecks.type[row]) >= rules_.unit_types.size() || !map_.contains(wrecks.position[row]) ||
          !plausible({wrecks.metal[row], 0}) || wrecks.id[row] > state_.globals.last_wreck ||
          (row > 0 && wrecks.id[row] <= wrecks.id[row - 1])) {
        return "a wreck is out of range or out of order";
      }
    }
    return nullptr;
  }

  bool is_round(WeaponId weapon, SeatId seat, std::initializer_list<RoundKind> kinds) const {
    return index_of(weapon) < rules_.weapons.size() && index_of(seat) < scenario_.seats.size() &&
           std::ranges::count(kinds, rules_[weapon].kind) == 1;
  }

  Fault rounds() {
    // Gravity may add to a projectile's speed all through its flight.
    constexpr Length fastest = max_round_speed + max_gravity * max_flight_ticks;
    const Tick tick = state_.globals.tick;
    const Projectiles& projectiles = state_.projectiles;
    for (Row row = 0; row < projectiles.size(); ++row) {
      if (!is_round(projectiles.weapon[row], projectiles.seat[row],
                    {RoundKind::ballistic, RoundKind::bomb}) ||
          has_strayed(map_, projectiles.position[row]) || !at_most(projectiles.velocity[row], fastest) ||
          projectiles.arrives_at[row] <= tick || projectiles.arrives_at[row] - tick > max_flight_ticks) {
        return "a projectile is out of range";
      }
    }
    const Shells& shells = state_.shells;
    for (Row row = 0; row < shells.size(); ++row) {
      if (!is_round(shells.weapon[row], shells.seat[row], {RoundKind::shell}) ||
          !map_.contains(shells.place[row])) {
        return "a shell is out of range";
      }
    }
    const Missiles& missiles = state_.missiles;
    for (Row row = 0; row < missiles.size(); ++row) {
      if (!is_round(missiles.weapon[row], missiles.seat[row], {RoundKind::missile}) ||
          missiles.count[row] == 0 || has_strayed(map_, missiles.position[row]) ||
          has_strayed(map_, missiles.aim[row]) || !at_most(missiles.velocity[row], fastest)) {
        return "a missile is out of range";
      }
    }
    return nullptr;
  }

  Fault round_ids() {
    std::vector<RoundId> ids = state_.projectiles.id;
    ids.insert(ids.end(), state_.shells.id.begin(), state_.shells.id.end());
    ids.insert(ids.end(), state_.missiles.id.begin(), state_.missiles.id.end());
    if (ids.empty()) return nullptr;
    std::ranges::sort(ids);
    const bool issued = ids.front() != RoundId{} && ids.back() <= RoundId{state_.globals.rounds_launched};
    return issued && std::ranges::adjacent_find(ids) == ids.end() ? nullptr : "a round's id is not its own";
  }

  const Scenario& scenario_;
  const Rules& rules_;
  const Map& map_;
  const State& state_;
  const Units& units_;
  std::optional<Roster> roster_;
};

}  // namespace

std::optional<std::string> broken_invariant(const Scenario& scenario, const State& state) {
  const Fault fault = Checker(scenario, state).first_fault();
  return fault != nullptr ? std::optional<std::string>(fault) : std::nullopt;
}

}  // namespace muster::sim

#include "sim/world.hpp"

#include <algorithm>

#include "sim/combat/combat.hpp"
#include "sim/doctrine/routes.hpp"
#include "sim/economy/economy.hpp"
#include "sim/lifecycle.hpp"
#include "sim/mission/objectives.hpp"
#include "sim/mission/script.hpp"
#include "sim/mission/subjects.hpp"
#include "sim/movement/movement.hpp"
#include "sim/orders/obey.hpp"
#include "sim/sight/sight.hpp"
#include "sim/state/invariants.hpp"
#include "sim/streams.hpp"
#include "sim/victory.hpp"

namespace muster::sim {

World::World(Scenario scenario) : field_(std::make_unique<Battlefield>(std::move(scenario))) {
  Battlefield& field = *field_;
  State& state = field.state;
  state.globals.shared_random = match_stream(field.scenario.seed, Stream::shared);
  state.globals.war_random = match_stream(field.scenario.seed, Stream::war_model);
  state.globals.weapons_random = match_stream(field.scenario.seed, Stream::weapons);
  set_rows(state.seats, field.scenario.seats.size() + 1);
  set_rows(state.teams, max_teams);
  set_rows(state.fog, field.fog.teams().size() * field.fog.sheet_words());
  std::ranges::fill(state.seats.stock, field.rules().starting_resources);
  std::ranges::fill(state.seats.storage, field.rules().base_storage);
  field.update_hostility();
  const Placings trains = place_starting_units(field);
  Placings placed = place_groups(field);
  if (field.scenario.mission) {
    placed.insert(placed.end(), trains.begin(), trains.end());
    begin_mission(field, placed);
  } else {
    brief_groups(field, placed);
  }
  update_sight(field);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

std::vector<RefusedOrder> World::step(std::span<const Order> orders) {
  Battlefield& field = *field_;
  ++field.state.globals.tick;
  field.events.clear();

  std::vector<RefusedOrder> refused;
  for (std::size_t index = 0; index < orders.size(); ++index) {
    if (const auto refusal = obey(field, orders[index])) refused.push_back({index, *refusal});
  }
  run_economy(field);
  move_units(field);
  if (field.tick() % sight_interval == 0) update_sight(field);
  field.contacts.update(field);
  fight(field);
  fly_rounds(field);
  apply_hits(field);
  if (field.scenario.mission) {
    run_mission(field);
  } else {
    judge_victory(field);
  }
  remove_dead(field);
  return refused;
}

tl::expected<void, std::string> World::load(State state) {
  if (auto fault = broken_invariant(field_->scenario, state)) return tl::unexpected(std::move(*fault));
  field_->state = std::move(state);
  field_->adopt_state();
  return {};
}

std::optional<UnitHandle> World::spawn(SeatId seat, UnitTypeId type, Vec2 place, Angle heading) {
  const auto row = add_unit(*field_, seat, type, place, heading);
  if (!row) return std::nullopt;
  reveal_around(*field_, *row);
  return state().units.handle[*row];
}

const Scenario& World::scenario() const {
  return field_->scenario;
}
const Terrain& World::terrain() const {
  return field_->terrain;
}
const State& World::state() const {
  return field_->state;
}
std::span<const Event> World::events() const {
  return field_->events;
}
std::optional<Row> World::find(UnitHandle handle) const {
  return field_->find(handle);
}
TeamSet World::enemies_of(TeamId team) const {
  return field_->enemies_of(team);
}
std::int64_t World::score(SeatId seat) const {
  return score_of(*field_, seat);
}
std::uint64_t World::searches() const {
  return field_->land.searches() + field_->sea.searches();
}

bool World::is(Row unit, Trait trait) const {
  return field_->is(unit, trait);
}
bool World::is_scripted(Row unit) const {
  return field_->cast.part_of(state().units.handle[unit]) && !is(unit, Trait::member) &&
         (field_->task_of(unit) != TaskKind::none || is(unit, Trait::waiting) || is(unit, Trait::dug_in));
}
UnitHandle World::member(std::size_t index) const {
  return state().mission.parts.unit[field_->cast.roster().first + index];
}
Gauge World::gauge(std::size_t objective) const {
  return gauge_of(*field_, objective);
}

std::uint32_t World::objectives_about(Row unit) const {
  const std::vector<Objective>& objectives = field_->mission().objectives;
  std::uint32_t bits = 0;
  for (std::size_t index = 0; index < objectives.size(); ++index) {
    if (state().mission.objectives.status[index] == ObjectiveStatus::open &&
        is_one_of(*field_, objectives[index].subject, unit)) {
      bits |= 1U << index;
    }
  }
  return bits;
}

Awareness World::awareness(TeamId team, Vec2 place) const {
  if (field_->fog.test(state().fog.seen, team, place)) return Awareness::seen;
  return field_->fog.test(state().fog.explored, team, place) ? Awareness::explored : Awareness::unknown;
}

Awareness World::awareness(TeamId team, Row unit) const {
  if (field_->team_of(unit) == team || sees(*field_, team, unit)) return Awareness::seen;
  return detects(*field_, team, unit) ? Awareness::radar_contact : Awareness::unknown;
}

std::optional<Length> World::radar_floor(TeamId team, Vec2 place) const {
  cover_with_radars(*field_, team);
  const Length floor = field_->radar.floor_at(place);
  return floor == RadarCoverage::uncovered ? std::nullopt : std::optional(floor);
}

const ContactList& World::contacts(TeamId team, Cell sector, Layer layer) const {
  return field_->contacts.at(team, sector, layer);
}

const Territory& World::territory() const {
  return field_->territory();
}

std::optional<Vec2> World::site_for(UnitTypeId type, Vec2 place) const {
  return sim::site_for(*field_, field_->rules()[type], place);
}

bool World::reachable(Mobility mobility, Vec2 from, Vec2 to) const {
  if (mobility == Mobility::plane || mobility == Mobility::helicopter) return true;
  if (mobility != Mobility::ground && mobility != Mobility::ship) return false;
  // Beside a structure counts as reaching it.
  const Regions& regions = field_->navigator(mobility).graph();
  const auto beside = [&](Vec2 place) {
    const Cell cell = cell_at(place);
    const bool built_on = field_->structures.contains(cell) && field_->structures[cell] != UnitHandle{};
    return regions.nearest_open(cell, built_on ? max_footprint : 0).value_or(cell);
  };
  return regions.connected(beside(from), beside(to));
}

}  // namespace muster::sim

#include "ai/brain/api/picture.hpp"

#include <map>

#include "sim/sight/fog_layout.hpp"

namespace muster::ai::brain {
namespace {

bool knows(const sim::World& world, Viewer viewer, sim::Row row) {
  return viewer.full_awareness ||
         world.awareness(world.scenario().team_of(viewer.seat), row) == sim::Awareness::seen;
}

bool knows(const sim::World& world, Viewer viewer, sim::Vec2 place) {
  return viewer.full_awareness ||
         world.awareness(world.scenario().team_of(viewer.seat), place) == sim::Awareness::seen;
}

void add_own_affairs(const sim::State& state, sim::Row row, KnownUnit& unit, std::vector<sim::Step>& steps) {
  const sim::Units& units = state.units;
  unit.squad = units.squad[row];
  unit.move_stance = units.move_stance[row];
  unit.fire_stance = units.fire_stance[row];
  unit.host = units.host[row];
  unit.first_step = static_cast<std::uint32_t>(steps.size());
  if (units.step[row].verb != sim::Verb::idle) steps.push_back(units.step[row]);
  for (sim::QueueLink link = units.queue_first[row]; link != 0; link = state.queues.next[link - 1])
    steps.push_back(state.queues.step[link - 1]);
  unit.step_count = static_cast<std::uint32_t>(steps.size()) - unit.first_step;
}

void picture_units(const sim::World& world, Viewer viewer, Picture& picture) {
  const sim::Units& units = world.state().units;
  const sim::Scenario& scenario = world.scenario();
  const sim::TeamId team = scenario.team_of(viewer.seat);
  const sim::TeamSet enemies = world.enemies_of(team);
  picture.units.clear();
  picture.steps.clear();
  picture.blips.clear();
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (units.on_radar_of[row].has(team) && units.posture[row] != sim::Posture::carried &&
        enemies.has(scenario.team_of(units.seat[row])))
      picture.blips.push_back({units.handle[row], {units.position[row], units.altitude[row]}});
    if (!knows(world, viewer, row)) continue;
    picture.units.push_back({.handle = units.handle[row],
                             .type = units.type[row],
                             .seat = units.seat[row],
                             .posture = units.posture[row],
                             .position = units.position[row],
                             .altitude = units.altitude[row],
                             .heading = units.heading[row],
                             .health = units.health[row],
                             .work_left = units.work_left[row]});
    if (units.seat[row] == viewer.seat)
      add_own_affairs(world.state(), row, picture.units.back(), picture.steps);
  }
}

void picture_ground(const sim::World& world, Viewer viewer, Picture& picture) {
  const sim::State& state = world.state();
  picture.wrecks.clear();
  for (sim::Row row = 0; row < state.wrecks.size(); ++row) {
    const sim::Wrecks& wrecks = state.wrecks;
    if (wrecks.metal[row] > 0 && knows(world, viewer, wrecks.position[row]))
      picture.wrecks.push_back({wrecks.id[row], wrecks.type[row], wrecks.position[row], wrecks.metal[row]});
  }
  const sim::FogLayout fog(world.scenario());
  const auto copy_sheet = [&](const std::vector<std::uint64_t>& from, std::vector<std::uint64_t>& to) {
    const auto sheet =
        std::span(from).subspan(fog.row_start(world.scenario().team_of(viewer.seat), 0), fog.sheet_words());
    to.assign(sheet.begin(), sheet.end());
  };
  copy_sheet(state.fog.seen, picture.seen);
  copy_sheet(state.fog.explored, picture.explored);
}

sim::UnitHandle if_known(const sim::World& world, Viewer viewer, sim::UnitHandle unit) {
  const auto row = world.find(unit);
  return row && knows(world, viewer, *row) ? unit : sim::UnitHandle{};
}

}  // namespace

bool is_playing(const sim::World& world, sim::SeatId seat) {
  const sim::State& state = world.state();
  return state.globals.phase == sim::Phase::playing &&
         state.seats.status[index_of(seat)] != sim::SeatStatus::defeated;
}

void take_picture(const sim::World& world, Viewer viewer, Picture& picture) {
  const sim::State& state = world.state();
  const std::size_t seat = index_of(viewer.seat);
  picture.tick = state.globals.tick;
  picture.omniscient = viewer.full_awareness;
  picture.shared_random = state.globals.shared_random;
  picture.stock = state.seats.stock[seat];
  picture.storage = state.seats.storage[seat];
  picture.income = state.seats.income[seat];
  picture.demand = state.seats.demand[seat];
  picture.seats.clear();
  for (const sim::SeatSetup& setup : world.scenario().seats) {
    const bool playing = state.seats.status[picture.seats.size()] != sim::SeatStatus::defeated;
    picture.seats.push_back({playing, world.enemies_of(setup.team)});
  }
  picture.playing = is_playing(world, viewer.seat);
  picture_units(world, viewer, picture);
  picture_ground(world, viewer, picture);
}

void note_incidents(const sim::World& world, Viewer viewer, bool with_hits,
                    std::vector<Incident>& incidents) {
  using Kind = sim::Event::Kind;
  const sim::Scenario& scenario = world.scenario();
  std::map<std::uint32_t, sim::UnitHandle> killers;  // Hits come before deaths.
  for (const sim::Event& event : world.events()) {
    if (event.kind == Kind::hit && with_hits) {
      const auto victim = world.find(event.unit);
      if (!victim) killers[event.unit.raw] = event.by;
      if (victim && world.state().units.seat[*victim] == viewer.seat)
        incidents.push_back(
            {Incident::Kind::hit, event.unit, if_known(world, viewer, event.by), event.amount});
    } else if (event.kind == Kind::death || event.kind == Kind::passenger_death) {
      const bool in_the_open = event.kind == Kind::death && knows(world, viewer, event.place.ground);
      if (!in_the_open && !viewer.full_awareness &&
          scenario.team_of(event.seat) != scenario.team_of(viewer.seat))
        continue;
      const sim::UnitHandle killer = with_hits ? killers[event.unit.raw] : sim::UnitHandle{};
      incidents.push_back({Incident::Kind::death, event.unit, if_known(world, viewer, killer)});
    }
  }
}

}  // namespace muster::ai::brain

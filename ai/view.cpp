#include "ai/view.hpp"

#include <algorithm>

namespace muster::ai {
namespace {

using sim::Row;

std::vector<Row> rows_by_slot(const sim::Units& units, auto is_wanted_seat) {
  std::vector<Row> rows;
  for (Row row = 0; row < units.size(); ++row) {
    if (is_wanted_seat(units.seat[row]) && units.posture[row] != sim::Posture::carried) rows.push_back(row);
  }
  std::ranges::sort(rows, {}, [&](Row row) { return units.handle[row].slot(); });
  return rows;
}

Unit describe(const sim::Units& units, Row row) {
  const bool airborne =
      units.posture[row] == sim::Posture::flying || units.posture[row] == sim::Posture::landing;
  return {units.handle[row], units.type[row], units.position[row], units.work_left[row] == 0, airborne};
}

std::vector<Project> projects_of(const sim::State& state, Row row) {
  std::vector<Project> projects;
  const auto note = [&](const sim::Step& step) {
    if (step.verb != sim::Verb::build && step.verb != sim::Verb::produce) return;
    projects.push_back({static_cast<sim::UnitTypeId>(step.detail), step.goal});
  };
  note(state.units.step[row]);
  for (sim::QueueLink link = state.units.queue_first[row]; link != 0; link = state.queues.next[link - 1]) {
    note(state.queues.step[link - 1]);
  }
  return projects;
}

}  // namespace

bool View::playing() const {
  if (briefing_) return briefing_->playing;
  const sim::State& state = world_.state();
  return state.globals.phase == sim::Phase::playing &&
         state.seats.status[index_of(seat_)] != sim::SeatStatus::defeated;
}

std::size_t View::computer_seats() const {
  const auto is_computer = [](const sim::SeatSetup& seat) { return seat.computer.has_value(); };
  return static_cast<std::size_t>(std::ranges::count_if(world_.scenario().seats, is_computer));
}

sim::Vec2 View::start() const {
  const sim::Scenario& scenario = world_.scenario();
  return scenario.map.starts[scenario.seats[index_of(seat_)].start].position;
}

std::vector<sim::Vec2> View::enemy_starts() const {
  const sim::Scenario& scenario = world_.scenario();
  std::vector<sim::Vec2> starts;
  for (const sim::SeatSetup& seat : scenario.seats) {
    if (seat.team != scenario.team_of(seat_)) starts.push_back(scenario.map.starts[seat.start].position);
  }
  return starts;
}

Supply View::supply(std::int64_t sim::Resources::* resource) const {
  const sim::Seats& seats = world_.state().seats;
  const auto whole = [&](const sim::Column<sim::Resources>& column, std::int64_t ticks) {
    return column[index_of(seat_)].*resource * ticks / sim::Resources::per_unit;
  };
  return {whole(seats.stock, 1), whole(seats.storage, 1), whole(seats.income, sim::ticks_per_second),
          whole(seats.demand, sim::ticks_per_second)};
}

std::vector<OwnUnit> View::own_units() const {
  if (briefing_) return briefing_->own_units;
  const sim::Units& units = world_.state().units;
  const bool is_autopilot = scenario().mission && scenario().mission->is_player(seat_);
  std::vector<OwnUnit> own;
  for (const Row row : rows_by_slot(units, [this](sim::SeatId seat) { return seat == seat_; })) {
    if (world_.is_scripted(row) ||
        (is_autopilot && belongs_in_lance(type(units.type[row]), world_.is(row, sim::Trait::member))))
      continue;
    const sim::Step& step = units.step[row];
    own.push_back({describe(units, row), step.verb == sim::Verb::idle, units.squad[row],
                   units.move_stance[row], units.fire_stance[row],
                   step.verb == sim::Verb::repair ? step.subject : sim::UnitHandle{},
                   projects_of(world_.state(), row)});
  }
  return own;
}

std::vector<Unit> View::enemies() const {
  if (briefing_) return briefing_->enemies;
  const sim::Scenario& scenario = world_.scenario();
  const sim::TeamSet teams = world_.enemies_of(scenario.team_of(seat_));
  std::vector<Unit> enemies;
  for (const Row row : rows_by_slot(world_.state().units,
                                    [&](sim::SeatId seat) { return teams.has(scenario.team_of(seat)); })) {
    if (!world_.is(row, sim::Trait::shielded)) enemies.push_back(describe(world_.state().units, row));
  }
  return enemies;
}

}  // namespace muster::ai

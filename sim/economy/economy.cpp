#include "sim/economy/economy.hpp"

#include <algorithm>
#include <array>

#include "sim/lifecycle.hpp"

namespace muster::sim {
namespace {

// Shares of what was asked for are counted in these.
constexpr std::int64_t whole_share = 4096;

std::int64_t share_met(std::int64_t available, std::int64_t wanted) {
  return available >= wanted ? whole_share : available * whole_share / wanted;
}

struct Ledger {
  Resources made;
  Resources made_if_powered;
  std::int64_t energy_use = 0;
  Resources storage;
};

void collect_income(Battlefield& field, std::vector<Row>& workers) {
  const Units& units = field.state.units;
  std::array<Ledger, max_seats + 1> ledgers{};
  for (Row row = 0; row < units.size(); ++row) {
    if (units.work_left[row] != 0) continue;
    const UnitType& type = field.type_of(row);
    Ledger& ledger = ledgers[index_of(units.seat[row])];
    (type.energy_use > 0 ? ledger.made_if_powered : ledger.made) += type.production;
    ledger.energy_use += type.energy_use;
    ledger.storage += type.storage;
    if (type.build_power > 0 && units.step[row].verb != Verb::idle && field.active(row))
      workers.push_back(row);
  }

  Seats& seats = field.state.seats;
  for (std::size_t seat = 0; seat < field.scenario.seats.size(); ++seat) {
    const Ledger& ledger = ledgers[seat];
    const std::optional<Level> level = field.scenario.handicap_of(static_cast<SeatId>(seat));
    const std::int64_t percent = level ? field.rules().computer.income_percent[index_of(*level)] : 100;
    Resources income = ledger.made.scaled(percent, 100);
    // Upkeep leaves a quarter of the store alone, or metal makers could starve the building of more power.
    const std::int64_t spare = seats.stock[seat].energy + income.energy - seats.storage[seat].energy / 4;
    const std::int64_t powered = share_met(std::max<std::int64_t>(spare, 0), ledger.energy_use);
    income += ledger.made_if_powered.scaled(powered, whole_share).scaled(percent, 100);
    income.energy -= ledger.energy_use * powered / whole_share;
    seats.income[seat] = income;
    seats.stock[seat] += income;
    seats.storage[seat] = field.rules().base_storage + ledger.storage;
    seats.demand[seat] = {};
  }
}

// A shortage of either resource slows all of a seat's jobs in the same proportion.
void pay_for(Battlefield& field, const std::vector<Job>& jobs) {
  Seats& seats = field.state.seats;
  for (const Job& job : jobs) {
    seats.demand[index_of(job.payer)] += cost_of(field, job.subject, job.work);
  }
  std::array<std::int64_t, max_seats + 1> shares{};
  for (std::size_t seat = 0; seat < field.scenario.seats.size(); ++seat) {
    shares[seat] = std::min(share_met(seats.stock[seat].metal, seats.demand[seat].metal),
                            share_met(seats.stock[seat].energy, seats.demand[seat].energy));
  }
  for (const Job& job : jobs) {
    const auto work = static_cast<std::int32_t>(shares[index_of(job.payer)] * job.work / whole_share);
    Resources& stock = seats.stock[index_of(job.payer)];
    stock = stock - cost_of(field, job.subject, work);
    advance(field, job.subject, work);
  }
}

}  // namespace

void run_economy(Battlefield& field) {
  std::vector<Row> workers;
  collect_income(field, workers);
  std::vector<Job> jobs;
  for (const Row row : workers) {
    if (const auto job = work(field, row)) jobs.push_back(*job);
  }
  pay_for(field, jobs);

  Seats& seats = field.state.seats;
  for (std::size_t seat = 0; seat < field.scenario.seats.size(); ++seat) {
    // Rounding may have overdrawn it by a step or two.
    seats.stock[seat] = {std::clamp<std::int64_t>(seats.stock[seat].metal, 0, seats.storage[seat].metal),
                         std::clamp<std::int64_t>(seats.stock[seat].energy, 0, seats.storage[seat].energy)};
  }
}

}  // namespace muster::sim

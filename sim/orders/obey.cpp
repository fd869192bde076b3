#include "sim/orders/obey.hpp"

#include <set>

namespace muster::sim {

Outcome obey(Battlefield& field, const Order& order) {
  if (index_of(order.seat) >= field.scenario.seats.size()) return Refusal::no_such_seat;
  if (field.state.seats.status[index_of(order.seat)] == SeatStatus::defeated) return Refusal::seat_defeated;
  if (order.units.size() > max_units_per_order) return Refusal::too_many_units;

  Assignment job{field, order.seat, {}, order.queued};
  std::set<Row> named;
  for (const UnitHandle handle : order.units) {
    // Units die while orders travel, so the rest still obey.
    const auto row = field.find(handle);
    if (!row) continue;
    if (field.state.units.seat[*row] != order.seat) return Refusal::other_seats_unit;
    if (named.insert(*row).second) job.group.push_back(*row);
  }
  if (job.group.empty() && !order.units.empty()) return Refusal::no_living_unit;
  return std::visit([&](const auto& command) { return carry_out(job, command); }, order.command);
}

std::string_view explain(Refusal refusal) {
  switch (refusal) {
    case Refusal::no_such_seat: return "the seat is not in this match";
    case Refusal::seat_defeated: return "the seat is defeated";
    case Refusal::server_only: return "only the server's computer players may give that order";
    case Refusal::malformed: return "a value in the order is out of range";
    case Refusal::too_many_units: return "the order names more than 10,000 units";
    case Refusal::other_seats_unit: return "the order names a unit of another seat";
    case Refusal::no_living_unit: return "the order names no living unit";
    case Refusal::none_able: return "none of the units can do that";
    case Refusal::queue_full: return "too many orders are queued: 200 for a unit, or 100,000 for a seat";
    case Refusal::off_the_map: return "the place is off the map";
    case Refusal::dead_target: return "the target is gone";
    case Refusal::unseen_target: return "the target is neither seen nor on radar";
    case Refusal::friendly_target: return "the target is not an enemy";
    case Refusal::unfit_target: return "that cannot be done to this target";
    case Refusal::site_blocked: return "the structure cannot stand there";
    case Refusal::not_an_ally: return "the other seat is not an ally";
  }
  return "";
}

}  // namespace muster::sim

#include "games/frontline/records/resolve_aliases.hpp"

#include "games/frontline/order_codec.hpp"
#include "games/frontline/records/measures.hpp"
#include "games/frontline/records/perspective.hpp"

namespace muster::frontline::records {

Bytes resolve_aliases(const sim::World& world, protocol::OrderView order, BytesView secret) {
  const auto& seats = world.scenario().seats;
  auto decoded = decode_order({}, order.payload);
  // The simulation refuses these before it looks at what they name.
  const bool refused =
      !decoded || raw(order.seat) >= seats.size() || decoded->units.size() > sim::max_units_per_order;
  if (secret.empty() || refused) return Bytes(order.payload);

  const Perspective perspective(
      world, {protocol::Viewpoint::Kind::team, number_of(seats[raw(order.seat)].team)}, secret);
  for (sim::UnitHandle& unit : decoded->units) unit = perspective.unit_called(unit.raw);
  if (auto* at = std::get_if<sim::AtUnit>(&decoded->command))
    at->target = perspective.unit_called(at->target.raw);
  if (auto* task = std::get_if<sim::Task>(&decoded->command);
      task != nullptr && task->subject != sim::UnitHandle{}) {
    // Nobody would mean a task with no subject. One that the team does not know must fare as a dead one does.
    constexpr sim::UnitHandle never_issued = sim::UnitHandle::of(1, 0);
    const sim::UnitHandle known = perspective.unit_called(task->subject.raw);
    task->subject = known == sim::UnitHandle{} ? never_issued : known;
  }
  if (auto* reclaim = std::get_if<sim::Reclaim>(&decoded->command))
    reclaim->wreck = perspective.wreck_called(static_cast<Id>(reclaim->wreck));
  return encode_order(*decoded);
}

}  // namespace muster::frontline::records

#include "games/frontline/horizon.hpp"

#include <algorithm>

#include "games/frontline/order_codec.hpp"

namespace muster::frontline {

Horizon::Horizon(const sim::State& state)
    : last_generation_(state.units.size() + state.spare_handles.handle.size()),
      last_wreck_(state.globals.last_wreck) {
  for (const sim::UnitHandle unit : state.units.handle) last_generation_[unit.slot()] = unit.generation();
  // A spare handle is the next to be issued. It has generation 1 only once its slot has been through them
  // all.
  for (const sim::UnitHandle spare : state.spare_handles.handle) {
    last_generation_[spare.slot()] =
        spare.generation() > 1 ? spare.generation() - 1 : sim::UnitHandle::max_generation;
  }
}

bool Horizon::operator()(BytesView payload) const {
  const auto order = decode_order({}, payload);
  if (!order) return false;
  if (const auto* at = std::get_if<sim::AtUnit>(&order->command); at && is_later(at->target)) return true;
  if (const auto* task = std::get_if<sim::Task>(&order->command); task && is_later(task->subject))
    return true;
  if (const auto* reclaim = std::get_if<sim::Reclaim>(&order->command);
      reclaim && reclaim->wreck > last_wreck_)
    return true;
  return std::ranges::any_of(order->units, [this](sim::UnitHandle unit) { return is_later(unit); });
}

bool Horizon::is_later(sim::UnitHandle unit) const {
  return unit.generation() > (unit.slot() < last_generation_.size() ? last_generation_[unit.slot()] : 0);
}

}  // namespace muster::frontline

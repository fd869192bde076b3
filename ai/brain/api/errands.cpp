#include "ai/brain/api/errands.hpp"

#include <algorithm>
#include <variant>

namespace muster::ai::brain {
namespace {

using sim::Length;
using sim::UnitHandle;
using sim::Vec2;

// A crowd stops short of its goal, and a group spreads round it.
constexpr Length arrival_slack = sim::world_units(160);
constexpr Length room_for_a_unit = sim::world_units(32);
constexpr Length furthest_a_waypoint_moves = sim::world_units(256);

bool disturbs_nothing(const sim::Command& command) {
  return std::holds_alternative<sim::Stance>(command) || std::holds_alternative<sim::JoinSquad>(command) ||
         std::holds_alternative<sim::Produce>(command);
}

std::vector<Vec2> places_of(const sim::Command& command) {
  std::vector<Vec2> places;
  if (const auto* at = std::get_if<sim::AtPlace>(&command); at != nullptr && at->verb <= sim::Verb::patrol)
    places.push_back(at->place);
  if (const auto* task = std::get_if<sim::Task>(&command)) {
    for (const sim::Waypoint& waypoint : task->route) places.push_back(waypoint.place);
  }
  return places;
}

bool keeps_its_order(const Knowledge& knowledge, UnitHandle unit) {
  const KnownUnit* is = knowledge.find(unit);
  const KnownUnit* was = knowledge.find_before(unit);
  return is != nullptr && was != nullptr && is->step_count > 0 && was->step_count > 0 &&
         is_same_order(knowledge.now().steps_of(*is)[0], knowledge.before().steps_of(*was)[0]);
}

}  // namespace

void Errands::note(const sim::Order& order, const sim::Map& map) {
  const std::vector<Vec2> places = places_of(order.command);
  if (disturbs_nothing(order.command) ||
      !std::ranges::all_of(places, [&](Vec2 place) { return map.contains(place); }))
    return;
  const auto* at = std::get_if<sim::AtPlace>(&order.command);
  const bool in_order = places.empty() || (at != nullptr && at->verb != sim::Verb::patrol);
  const Length slack = arrival_slack + room_for_a_unit * sim::root({std::ssize(order.units) - 1}).raw;
  for (const UnitHandle unit : order.units) {
    Errand& errand = by_unit_[unit.raw];
    if (!order.queued) errand = {.called_off = std::holds_alternative<sim::Stop>(order.command)};
    errand.in_order = errand.in_order && in_order;
    for (const Vec2 place : places) errand.destinations.push_back({place, slack});
    const auto excess = std::ssize(errand.destinations) - std::ptrdiff_t{sim::max_queued_per_unit + 1};
    if (excess > 0)
      errand.destinations.erase(errand.destinations.begin(), errand.destinations.begin() + excess);
  }
}

void Errands::review(const Knowledge& knowledge, std::span<const UnitHandle> dead) {
  for (const UnitHandle unit : dead) by_unit_.erase(unit.raw);
  for (auto& [unit, errand] : by_unit_)
    errand.called_off = errand.called_off && keeps_its_order(knowledge, {unit});
}

const Errands::Destination* Errands::destination_before(UnitHandle unit,
                                                        std::span<const sim::Step> later) const {
  const auto errand = by_unit_.find(unit.raw);
  if (errand == by_unit_.end() || !errand->second.in_order) return nullptr;
  const std::vector<Destination>& destinations = errand->second.destinations;
  const auto trips = static_cast<std::size_t>(std::ranges::count_if(later, is_trip));
  return trips < destinations.size() ? &destinations[destinations.size() - trips - 1] : nullptr;
}

Vec2 Errands::goal_of(UnitHandle unit, std::span<const sim::Step> steps, std::size_t index) const {
  const sim::Step& step = steps[index];
  const auto errand = by_unit_.find(unit.raw);
  if (errand == by_unit_.end() || errand->second.destinations.empty() || step.verb == sim::Verb::build)
    return step.goal;
  if (errand->second.in_order) {
    const Destination* asked = is_trip(step) ? destination_before(unit, steps.subspan(index + 1)) : nullptr;
    return asked != nullptr ? asked->place : step.goal;
  }
  const Destination nearest = std::ranges::min(errand->second.destinations, {}, [&](const Destination& each) {
    return squared(each.place - step.goal);
  });
  const bool is_it = step.goal != Vec2{} && within(nearest.place - step.goal, furthest_a_waypoint_moves);
  return is_it ? nearest.place : step.goal;
}

bool Errands::has_arrived(const KnownUnit& unit, const sim::Step& trip,
                          std::span<const sim::Step> left) const {
  const Destination* asked = destination_before(unit.handle, left);
  return within(trip.goal - unit.position, arrival_slack) &&
         (asked == nullptr || within(asked->place - trip.goal, asked->slack));
}

bool Errands::is_called_off(UnitHandle unit) const {
  const auto errand = by_unit_.find(unit.raw);
  return errand != by_unit_.end() && errand->second.called_off;
}

}  // namespace muster::ai::brain

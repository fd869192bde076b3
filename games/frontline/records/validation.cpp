#include "games/frontline/records/validation.hpp"

#include "games/frontline/records/limits.hpp"

namespace muster::frontline::records {
namespace {

bool in_range(std::int32_t length) {
  return length >= -max_coordinate && length <= max_coordinate;
}
bool in_range(Point point) {
  return in_range(point.x) && in_range(point.z);
}
bool in_range(Point3 point) {
  return in_range(point.ground) && in_range(point.y);
}

struct Judge {
  const Legend* legend;

  bool is_type(Index type) const { return type < legend->unit_types.size(); }
  bool is_weapon(Index weapon) const { return weapon < legend->weapons.size(); }
  bool is_seat_or_neutral(Index seat) const { return seat <= legend->teams.size(); }

  bool operator()(const SeatRow& seat) const { return seat.seat() < legend->teams.size(); }
  bool operator()(const Unit& unit) const {
    return in_range(unit.position) && in_range(unit.velocity) && in_range(unit.altitude) &&
           is_type(unit.type) && is_seat_or_neutral(unit.seat);
  }
  bool operator()(const Task& task) const { return in_range(task.goal) && is_type(task.type); }
  bool operator()(const Duty& duty) const { return (*this)(duty.task) && in_range(duty.rally); }
  bool operator()(const Plan& plan) const { return (*this)(plan.task); }
  bool operator()(const Tasking& tasking) const { return in_range(tasking.last_known); }
  bool operator()(const Contact& contact) const { return in_range(contact.position); }
  bool operator()(const Wreck& wreck) const { return in_range(wreck.position) && is_type(wreck.type); }
  bool operator()(const Decoy& decoy) const { return in_range(decoy.position); }
  bool operator()(const ObjectiveRow& objective) const {
    return objective.id <= legend->objectives && in_range(objective.place) && in_range(objective.radius);
  }
  bool operator()(const MemberRow& member) const { return member.id <= legend->members; }
  bool operator()(const RadioRow& radio) const { return radio.transmission < legend->transmissions; }
  bool operator()(const Round& round) const {
    return in_range(round.position) && in_range(round.velocity) && is_weapon(round.weapon) &&
           is_seat_or_neutral(round.seat);
  }
  bool operator()(const Event& event) const {
    return in_range(event.place) && in_range(event.velocity) && is_seat_or_neutral(event.seat) &&
           is_seat_or_neutral(event.killer) && (!event.is_of_round() || is_weapon(event.type)) &&
           (!event.has_unit_type() || is_type(event.type));
  }
};

}  // namespace

Result<> validate(const ViewState& state) {
  const auto all_sound = [&](const auto&... tables) {
    return (std::ranges::all_of(tables, Judge{&state.legend}) && ...);
  };
  if (!all_sound(state.seats, state.units, state.duties, state.plans, state.contacts, state.wrecks,
                 state.rounds, state.decoys, state.tasks))
    return fail("the records have a place out of range, or a seat, type or weapon that the legend lacks");
  if (!all_sound(state.objectives, state.members, state.radio))
    return fail("the records have a marker out of range, or a part of a mission that the legend lacks");
  return {};
}

Result<> validate(std::span<const Event> events, const ViewState& state, Tick to) {
  if (events.empty()) return {};
  if (events.front().tick <= state.tick || events.back().tick > to ||
      !std::ranges::is_sorted(events, {}, &Event::tick))
    return fail("the records' events are out of order, or not of their ticks");
  if (!std::ranges::all_of(events, Judge{&state.legend}))
    return fail("an event has a place out of range, or a seat, type or weapon that the legend lacks");
  return {};
}

}  // namespace muster::frontline::records

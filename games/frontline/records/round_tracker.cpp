#include "games/frontline/records/round_tracker.hpp"

#include <algorithm>
#include <limits>

#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/rounds.hpp"

namespace muster::frontline::records {

RoundTracker::RoundTracker(const Perspective& perspective, const Legend& legend)
    : perspective_(perspective), legend_(legend), tick_(perspective.world().state().globals.tick) {
  std::vector<Event> before_the_records;
  note_flights(before_the_records);
}

void RoundTracker::observe(std::vector<Event>& events) {
  tick_ = perspective_.world().state().globals.tick;
  note_launches(events);
  note_endings(events);
  note_flights(events);
  note_losses(events);
}

std::vector<Round> RoundTracker::rounds() const {
  std::vector<Round> rounds;
  rounds.reserve(tracked_.size());
  for (const auto& [id, tracked] : tracked_) rounds.push_back(tracked.round);
  std::ranges::sort(rounds, {}, &Round::id);
  return rounds;
}

Event RoundTracker::event_of(EventKind kind, const sim::Event& happened) const {
  return {.kind = kind,
          .tick = tick_,
          .place = point_of(happened.place),
          .seat = number_of(happened.seat),
          .type = number_of(happened.weapon),
          .velocity = point_of(happened.velocity, round_velocity_steps_per_unit)};
}

Event RoundTracker::event_of(EventKind kind, const Flight& flight) const {
  return {.kind = kind,
          .tick = tick_,
          .place = point_of(flight.position),
          .seat = number_of(flight.seat),
          .type = number_of(flight.weapon),
          .velocity = point_of(flight.velocity, round_velocity_steps_per_unit),
          .due = flight.due};
}

// A team numbers the rounds as it sees them, in an order that owes nothing to the simulation's.
void RoundTracker::begin(std::vector<Beginning> beginnings, std::vector<Event>& events) {
  if (perspective_.fogged()) std::ranges::sort(beginnings, {}, &Beginning::event);
  for (auto& [event, round] : beginnings) {
    last_id_ = last_id_ % std::numeric_limits<Id>::max() + 1;
    event.round = perspective_.fogged() ? last_id_ : id_of(round);
    tracked_[round] = {round_after(event), round_after(event).since};
    events.push_back(event);
  }
}

void RoundTracker::note_launches(std::vector<Event>& events) {
  const sim::World& world = perspective_.world();
  std::vector<Beginning> launches;
  for (const sim::Event& happened : world.events()) {
    if (happened.kind != sim::Event::Kind::launch || !perspective_.sees(happened.place.ground)) continue;
    Event event = event_of(EventKind::launch, happened);
    event.unit = perspective_.fogged() ? perspective_.id_if_seen(happened.unit) : happened.unit.raw;
    // A team never has a shell among its rounds, so this launch begins none.
    if (perspective_.fogged() && world.scenario().rules[happened.weapon].kind == sim::RoundKind::shell) {
      events.push_back(event);
    } else {
      launches.push_back({event, happened.round});
    }
  }
  begin(std::move(launches), events);
}

void RoundTracker::note_endings(std::vector<Event>& events) {
  for (const sim::Event& happened : perspective_.world().events()) {
    const bool burst = happened.kind == sim::Event::Kind::explosion;
    if ((!burst && happened.kind != sim::Event::Kind::fizzle) || !perspective_.sees(happened.place.ground))
      continue;
    events.push_back(event_of(burst ? EventKind::detonation : EventKind::fizzle, happened));
    if (const auto ended = tracked_.extract(happened.round)) events.back().round = ended.mapped().round.id;
  }
}

void RoundTracker::note_flights(std::vector<Event>& events) {
  std::vector<Beginning> sightings;
  for_each_flight(perspective_.world(), [&](const Flight& flight) {
    // Nobody can see where a shell is going to land.
    if (perspective_.fogged() && (flight.is_shell() || !perspective_.sees(flight.position.ground))) return;
    const auto found = tracked_.find(flight.id);
    if (found == tracked_.end()) {
      sightings.push_back({event_of(EventKind::sighted, flight), flight.id});
      return;
    }
    auto& [round, last_seen] = found->second;
    last_seen = tick_;
    if (round.due == flight.due &&
        within(position_at(round, tick_, legend_), point_of(flight.position), round_tolerance))
      return;
    events.push_back(event_of(EventKind::steer, flight));
    events.back().round = round.id;
    round = round_after(events.back());
  });
  begin(std::move(sightings), events);
}

void RoundTracker::note_losses(std::vector<Event>& events) {
  std::erase_if(tracked_, [&](const auto& entry) {
    const auto& [round, last_seen] = entry.second;
    if (last_seen == tick_) return false;
    events.push_back({.kind = EventKind::lost,
                      .tick = tick_,
                      .round = round.id,
                      .seat = round.seat,
                      .type = round.weapon});
    return true;
  });
}

}  // namespace muster::frontline::records

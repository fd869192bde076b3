#include "games/frontline/records/event_log.hpp"

#include "games/frontline/records/measures.hpp"

namespace muster::frontline::records {
namespace {

// A battle has thousands of hits a second, and a player needs to hear of it once.
constexpr Tick alarm_interval = 3 * sim::ticks_per_second;

}  // namespace

void EventLog::observe(std::vector<Event>& events) {
  using Kind = sim::Event::Kind;
  for (const sim::Event& happened : perspective_.world().events()) {
    switch (happened.kind) {
      case Kind::hit: note_hit(happened); break;
      case Kind::finished: note_fate(EventKind::finished, happened, events); break;
      case Kind::death:
      case Kind::passenger_death: note_fate(EventKind::death, happened, events); break;
      case Kind::decoy_released: note_release(EventKind::decoy, happened, events); break;
      case Kind::laser_bomb_away: note_release(EventKind::laser_bomb, happened, events); break;
      case Kind::radar_lock: note_warning(EventKind::radar_lock, happened, events); break;
      case Kind::bandit: note_warning(EventKind::bandit, happened, events); break;
      case Kind::ship_under_fire: note_warning(EventKind::ship_under_fire, happened, events); break;
      case Kind::ground_fire: note_warning(EventKind::ground_fire, happened, events); break;
      case Kind::retreat: note_warning(EventKind::retreat, happened, events); break;
      case Kind::advance: note_warning(EventKind::advance, happened, events); break;
      case Kind::launch:
      case Kind::explosion:
      case Kind::fizzle: break;
    }
  }
  raise_alarms(events);
  killers_.clear();
}

Event EventLog::event_of(EventKind kind, const sim::Event& happened) const {
  return {.kind = kind,
          .tick = perspective_.world().state().globals.tick,
          .place = point_of(happened.place),
          .seat = number_of(happened.seat)};
}

void EventLog::note_fate(EventKind kind, const sim::Event& happened, std::vector<Event>& events) const {
  const bool in_sight =
      happened.kind != sim::Event::Kind::passenger_death && perspective_.sees(happened.place.ground);
  if (!in_sight && !perspective_.confided_in_by(happened.seat)) return;
  Event& event = events.emplace_back(event_of(kind, happened));
  event.type = number_of(happened.type);
  event.unit = perspective_.id_of(happened.unit);
  if (const auto killer = killers_.find(happened.unit.raw); killer != killers_.end())
    event.killer = number_of(killer->second) + 1;
}

void EventLog::note_release(EventKind kind, const sim::Event& happened, std::vector<Event>& events) const {
  if (!perspective_.sees(happened.place.ground)) return;
  events.emplace_back(event_of(kind, happened)).unit = perspective_.id_if_seen(happened.unit);
}

void EventLog::note_warning(EventKind kind, const sim::Event& happened, std::vector<Event>& events) const {
  if (!perspective_.confided_in_by(happened.seat)) return;
  Event& event = events.emplace_back(event_of(kind, happened));
  event.type = number_of(happened.type);
  event.unit = perspective_.id_of(happened.unit);
  event.clock = static_cast<std::uint32_t>(happened.amount);
  event.above = happened.above ? 1 : 0;
}

void EventLog::note_hit(const sim::Event& hit) {
  const sim::World& world = perspective_.world();
  const auto victim = world.find(hit.unit);
  if (!victim) {
    if (!perspective_.fogged()) killers_[hit.unit.raw] = hit.seat;
    return;
  }
  const sim::Units& units = world.state().units;
  if (!perspective_.confided_in_by(units.seat[*victim])) return;
  Event alarm = event_of(EventKind::under_attack, hit);
  alarm.seat = number_of(units.seat[*victim]);
  const Front front{alarm.seat, hit.place.ground.x.raw / sim::sector_size.raw,
                    hit.place.ground.z.raw / sim::sector_size.raw};
  if (alarm.tick < quiet_until_[front]) return;
  alarm.type = number_of(units.type[*victim]);
  alarm.unit = perspective_.id_of(hit.unit);
  // The least rather than the first, whose choice would tell of the simulation's order.
  Event& chosen = alarms_.try_emplace(front, alarm).first->second;
  chosen = std::min(chosen, alarm);
}

void EventLog::raise_alarms(std::vector<Event>& events) {
  for (const auto& [front, alarm] : alarms_) {
    quiet_until_[front] = alarm.tick + alarm_interval;
    events.push_back(alarm);
  }
  alarms_.clear();
}

}  // namespace muster::frontline::records

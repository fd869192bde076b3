#pragma once

#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "games/frontline/records/perspective.hpp"

namespace muster::frontline::records {

// The events that are not about rounds.
class EventLog {
 public:
  explicit EventLog(const Perspective& perspective) : perspective_(perspective) {}

  // Adds those of the tick that has just been simulated.
  void observe(std::vector<Event>& events);

 private:
  Event event_of(EventKind kind, const sim::Event& happened) const;
  void note_fate(EventKind kind, const sim::Event& happened, std::vector<Event>& events) const;
  void note_release(EventKind kind, const sim::Event& happened, std::vector<Event>& events) const;
  void note_warning(EventKind kind, const sim::Event& happened, std::vector<Event>& events) const;
  void note_hit(const sim::Event& hit);
  void raise_alarms(std::vector<Event>& events);

  // A seat, and a sector of the map.
  using Front = std::tuple<Index, std::int32_t, std::int32_t>;

  const Perspective& perspective_;
  std::map<Front, Tick> quiet_until_;
  // These last a tick.
  std::map<Front, Event> alarms_;
  std::unordered_map<std::uint32_t, sim::SeatId> killers_;  // By the victim's handle.
};

}  // namespace muster::frontline::records

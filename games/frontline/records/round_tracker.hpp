#pragma once

#include <unordered_map>
#include <vector>

#include "games/frontline/records/flights.hpp"
#include "games/frontline/records/legend.hpp"
#include "games/frontline/records/perspective.hpp"

namespace muster::frontline::records {

// Works out where a follower takes each round to be, and says something only when that is not good enough.
class RoundTracker {
 public:
  RoundTracker(const Perspective& perspective, const Legend& legend);

  // Adds the events of the tick that has just been simulated.
  void observe(std::vector<Event>& events);
  // In order of id.
  std::vector<Round> rounds() const;

 private:
  struct Tracked {
    Round round;
    Tick last_seen = 0;
  };
  // A launch or a sighting that has no id yet.
  struct Beginning {
    Event event;
    sim::RoundId round{};
  };

  Event event_of(EventKind kind, const sim::Event& happened) const;
  Event event_of(EventKind kind, const Flight& flight) const;
  void begin(std::vector<Beginning> beginnings, std::vector<Event>& events);
  void note_launches(std::vector<Event>& events);
  void note_endings(std::vector<Event>& events);
  void note_flights(std::vector<Event>& events);
  void note_losses(std::vector<Event>& events);

  const Perspective& perspective_;
  const Legend& legend_;
  Tick tick_;
  std::unordered_map<sim::RoundId, Tracked> tracked_;
  Id last_id_ = 0;
};

}  // namespace muster::frontline::records

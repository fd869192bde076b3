#pragma once

#include <span>
#include <vector>

#include "games/frontline/records/legend.hpp"
#include "games/frontline/records/rows.hpp"

// How a follower knows where every round is, on every tick.
namespace muster::frontline::records {

// At the end of that tick.
Point3 position_at(const Round& round, Tick tick, const Legend& legend);
bool within(Point3 a, Point3 b, std::int32_t distance);

// The round as a launch, a sighting or a steer leaves it.
Round round_after(const Event& event);
// Adds, turns and removes rounds as the events say. An update's events up to some tick give that tick's
// rounds.
Result<> follow_rounds(std::vector<Round>& rounds, std::span<const Event> events);

}  // namespace muster::frontline::records

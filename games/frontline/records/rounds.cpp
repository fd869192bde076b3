#include "games/frontline/records/rounds.hpp"

#include <algorithm>
#include <map>

#include "games/frontline/records/limits.hpp"

namespace muster::frontline::records {

Point3 position_at(const Round& round, Tick tick, const Legend& legend) {
  // The sums are in 1/65,536 u, like gravity. These bounds keep a stranger's values from overflowing them.
  constexpr std::int64_t fine = 65'536;
  constexpr std::int64_t longest_flight = 65'536;
  const std::int64_t ticks = std::clamp<std::int64_t>(std::int64_t{tick} - round.since, 0, longest_flight);
  const auto along = [&](std::int32_t from, std::int32_t velocity, std::int64_t fall) {
    const std::int64_t run = velocity * (fine / round_velocity_steps_per_unit) * ticks - fall;
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(from + run / (fine / steps_per_unit), -max_coordinate, max_coordinate));
  };
  return {{along(round.position.ground.x, round.velocity.ground.x, 0),
           along(round.position.ground.z, round.velocity.ground.z, 0)},
          along(round.position.y, round.velocity.y,
                ticks * (ticks - 1) / 2 * legend.weapons[round.weapon].gravity)};
}

bool within(Point3 a, Point3 b, std::int32_t distance) {
  const auto squared = [](std::int64_t length) { return length * length; };
  return squared(a.ground.x - b.ground.x) + squared(a.ground.z - b.ground.z) + squared(a.y - b.y) <=
         squared(distance);
}

Round round_after(const Event& event) {
  // A round flies during the tick of its launch, so it was at the muzzle when the tick before ended.
  const Tick since = event.kind == EventKind::launch ? event.tick - 1 : event.tick;
  return {event.round, since, event.place, event.velocity, event.type, event.seat, event.due};
}

Result<> follow_rounds(std::vector<Round>& rounds, std::span<const Event> events) {
  if (events.empty()) return {};
  std::map<Id, Round> flying;
  for (const Round& round : rounds) flying.emplace_hint(flying.end(), round.id, round);
  for (const Event& event : events) {
    if (!event.is_of_round() || event.round == 0) continue;
    const bool begins = event.kind == EventKind::launch || event.kind == EventKind::sighted;
    if (flying.contains(event.round) == begins)
      return fail("the records' round {} {}", event.round, begins ? "begins twice" : "is not in flight");
    if (begins || event.kind == EventKind::steer) {
      flying[event.round] = round_after(event);
    } else {
      flying.erase(event.round);
    }
  }
  if (flying.size() > max_rows<Round>) return fail("the records have more than {} rounds", max_rows<Round>);
  rounds.clear();
  for (const auto& [id, round] : flying) rounds.push_back(round);
  return {};
}

}  // namespace muster::frontline::records

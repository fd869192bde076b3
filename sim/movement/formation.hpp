#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/movement/movement.hpp"

namespace muster::sim {

struct Station {
  Row row = 0;
  Vec2 goal;
  Vec2 anchor;
};

// A spot of its own for each unit of a group that is sent to one place, on ground that it can reach.
std::vector<Station> take_stations(Battlefield& field, std::span<const Row> group, Vec2 place);

// The first of the group leads. The caller has made room in the queues.
void begin_march(Battlefield& field, std::span<const Row> group, const March& march);
// The leader's, for Step::detail.
std::uint32_t pace_of(const Battlefield& field, std::span<const Row> group);
// Ranks behind the leader, as wide as they are deep.
void form_ranks(Battlefield& field, std::span<const Row> group, TaskKind task);
constexpr bool is_marching(Verb verb) {
  return verb == Verb::march || verb == Verb::march_round;
}
void pass_waypoint(Battlefield& field, Row leader);
std::optional<Intent> keep_station(Battlefield& field, Row member);
// If a dead unit led a formation, the member behind it takes the route over.
void pass_on_the_lead(Battlefield& field, Row dead);

}  // namespace muster::sim

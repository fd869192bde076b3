#include "games/frontline/records/names.hpp"

#include <initializer_list>

namespace muster::frontline::records {
namespace {

std::string_view pick(auto value, std::initializer_list<std::string_view> names) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? names.begin()[index] : "unknown";
}

}  // namespace

std::string_view name_of(EventKind kind) {
  return pick(kind, {"launch", "sighted", "steer", "detonation", "fizzle", "lost", "death", "finished",
                     "decoy", "laser_bomb", "under_attack", "radar_lock", "bandit", "ship_under_fire",
                     "ground_fire", "retreat", "advance"});
}

std::string_view name_of(Verb verb) {
  return pick(verb, {"idle",   "move",    "attack_move", "patrol",           "attack_ground", "unload",
                     "attack", "guard",   "assist",      "repair",           "capture",       "load",
                     "build",  "produce", "reclaim",     "self_destruct",    "set_stance",    "join_squad",
                     "wait",   "march",   "march_round", "stand_for_battle", "follow",        "hold_station",
                     "bombard"});
}

std::string_view name_of(Engagement engagement) {
  return pick(engagement, {"none", "attack", "retaliation", "interception", "last_known", "battle"});
}

std::string_view name_of(Posture posture) {
  return pick(posture, {"surface", "parked", "rolling", "flying", "landing", "carried"});
}

std::string_view name_of(MoveStance stance) {
  return pick(stance, {"hold", "manoeuvre", "roam"});
}

std::string_view name_of(FireStance stance) {
  return pick(stance, {"hold", "return_fire", "at_will"});
}

std::string_view name_of(SeatStatus status) {
  return pick(status, {"playing", "led_by_commander", "defeated"});
}

}  // namespace muster::frontline::records

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "ai/brain/api/knowledge.hpp"

namespace muster::ai::brain {

// Where a brain has sent its units. The match moves a goal to where a unit can stand, so its own goals would
// betray structures in the fog, and would not show that a place could not be reached.
class Errands {
 public:
  void note(const sim::Order& order, const sim::Map& map);
  // After the news of a turn has been gathered.
  void review(const Knowledge& knowledge, std::span<const sim::UnitHandle> dead);

  // The goal of one of the unit's steps, as it was asked for.
  sim::Vec2 goal_of(sim::UnitHandle unit, std::span<const sim::Step> steps, std::size_t index) const;
  // Whether the trip that it has just ended, with those steps left, has taken it where it was sent.
  bool has_arrived(const KnownUnit& unit, const sim::Step& trip, std::span<const sim::Step> left) const;
  // It has been told to stop, and was still at its order when last seen.
  bool is_called_off(sim::UnitHandle unit) const;

 private:
  struct Destination {
    sim::Vec2 place;
    sim::Length slack;
  };
  struct Errand {
    std::vector<Destination> destinations{};
    bool in_order = true;  // Patrols and tasks come round again.
    bool called_off = false;
  };

  const Destination* destination_before(sim::UnitHandle unit, std::span<const sim::Step> later) const;

  std::map<std::uint32_t, Errand> by_unit_;
};

inline bool is_trip(const sim::Step& step) {
  return step.verb == sim::Verb::move || step.verb == sim::Verb::attack_move;
}

inline bool is_same_order(const sim::Step& a, const sim::Step& b) {
  return a.verb == b.verb && a.goal == b.goal && a.subject == b.subject && a.detail == b.detail;
}

}  // namespace muster::ai::brain

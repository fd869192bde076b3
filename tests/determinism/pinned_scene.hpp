#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/event.hpp"
#include "sim/state/units.hpp"
#include "tests/determinism/pinned_match.hpp"

// The shipped maps whose tasked groups fight by themselves.
namespace muster::test {

inline constexpr sim::Tick scene_length = 10 * 60 * sim::ticks_per_second;

std::vector<PinnedMatch> pinned_scenes();
bool is_scene(const PinnedMatch& match);

struct PlayedScene {
  // Its line for the file of scenes: the name, the last tick and its checksum, and the tallies.
  std::string line;
  std::set<sim::TaskKind> tasks;
  std::set<sim::Engagement> engagements;
  std::set<sim::SoldierAction> actions;
  std::set<sim::Event::Kind> events;
  std::set<sim::RoundKind> rounds;
};

// If it is `interrupted`, it goes on in a new world from a snapshot once a minute.
PlayedScene play_scene(const PinnedMatch& scene, bool interrupted);

std::string scenes_path();

}  // namespace muster::test

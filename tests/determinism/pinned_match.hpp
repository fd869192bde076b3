#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "sim/scenario.hpp"

// The matches whose checksums are pinned. All of these throw if the content is faulty.
namespace muster::test {

// Seed 1, and `builtin:hard` at every start.
struct PinnedMatch {
  std::string map;
  std::string rules;

  // Then `map` names a mission, for one player.
  bool is_mission() const { return rules == "mission"; }
  std::string name() const { return map + "+" + rules; }
  friend std::ostream& operator<<(std::ostream& out, const PinnedMatch& match) { return out << match.name(); }
};

// Every shipped map with the standard rules, the duel with every other shipped ruleset, and two missions.
std::vector<PinnedMatch> pinned_matches();

sim::Scenario scenario_of(const PinnedMatch& match);

// Plays it as `muster match` does, and gives its lines for the file of pins: "NAME TICK CHECKSUM".
std::vector<std::string> play_for_pins(const PinnedMatch& match);

std::string pins_path();
// The file's lines that begin with the prefix.
std::vector<std::string> read_pins(const std::string& prefix = "", const std::string& path = pins_path());

}  // namespace muster::test

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/faults.hpp"
#include "games/frontline/content/files.hpp"
#include "games/frontline/v1/campaign.pb.h"

// A campaign as its file describes it. docs/campaign-format.md explains each key.
namespace muster::frontline::campaign {

// A career carries the file.
inline constexpr std::size_t max_campaign_bytes = 64 * protocol::kib;

// What branch 0 and branch 1 lead to.
using Fork = std::array<std::string, 2>;
using Story = std::vector<std::string>;

// What the campaign's map shows of a node or an ending.
struct Landmark {
  std::string name{};
  std::string title{};
  Story story{};
  std::uint32_t x = 0;
  std::uint32_t y = 0;
};

struct Node : Landmark {
  // Its place in the file, from 0.
  std::uint32_t number = 0;
  std::string terrain{};
  std::string difficulty = "normal";
  std::uint32_t technology = 0;
  // Missions.
  std::vector<Fork> steps{};
  // Nodes or endings.
  Fork next{};
};

struct Ending : Landmark {
  bool victory = false;
};

struct BattleSet {
  std::string name{};
  std::string description{};
  // The campaign's nodes as this set has them. It begins at the first.
  std::vector<Node> nodes{};
};

// The prices and rates of the hangar and the return. The percentages of money are of a thing's price.
struct Terms {
  std::int32_t resale_percent = 50;
  std::int32_t scrap_percent = 25;
  std::int32_t repair_percent = 20;
  std::int32_t rush_repair_percent = 40;
  // The least condition in which a dead wingmate's equipment is kept.
  std::int32_t serviceable = 30;
  // The condition up to which any machine is repaired for nothing.
  std::int32_t patched = 60;
  // Of a crew's health, after each mission.
  std::int32_t healing = 30;
  // How many of each known weapon the armoury is filled up to.
  std::int32_t resupply = 1;
  std::int32_t slipways = 2;
};

// No weapons stand for the chassis's stock ones.
struct Recruits {
  std::vector<std::string> names{};
  v1::Loadout loadout{};
};

struct Campaign {
  std::string title{};
  std::string description{};
  Story story{};
  std::string rules{};
  std::uint32_t usual_threshold = 0;
  std::map<std::string, std::uint32_t, std::less<>> thresholds{};
  Terms terms{};
  // What a career begins with. As for recruits, loadouts may leave their weapons out.
  v1::Hangar hangar{};
  Recruits recruits{};
  std::vector<BattleSet> battle_sets{};
  std::vector<Ending> endings{};

  std::uint32_t threshold_for(std::string_view mission_kind) const {
    const auto found = thresholds.find(mission_kind);
    return found == thresholds.end() ? usual_threshold : found->second;
  }
};

// Null if there is none.
template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  for (const Named& one : all) {
    if (one.name == name) return &one;
  }
  return nullptr;
}

constexpr std::uint32_t branch_for(std::uint32_t grade, std::uint32_t threshold) {
  return grade > threshold ? 1 : 0;
}

// The names of the nodes and endings to which some path leads from `from`, itself included.
std::set<std::string> reachable(const BattleSet& set, const std::string& from);
std::set<std::string> missions_of(const BattleSet& set);
std::set<std::string> missions_of(const Campaign& campaign);

// No name means the first. It is never null.
Result<const BattleSet*> battle_set_of(const Campaign& campaign, std::string_view name);

// Looks at the file alone. Fails with a line for each fault.
Result<Campaign> read_campaign(const ContentText& file);
// Also holds it against the missions and the ruleset that it names. There is a value only if `faults` ends up
// empty.
std::optional<Campaign> check_campaign(const ContentText& file, const ContentSource& source, Faults& faults);

}  // namespace muster::frontline::campaign

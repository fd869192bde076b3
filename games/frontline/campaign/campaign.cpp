#include "games/frontline/campaign/campaign.hpp"

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace muster::frontline::campaign {

std::set<std::string> reachable(const BattleSet& set, const std::string& from) {
  std::set<std::string> reached{from};
  for (std::vector<std::string> open{from}; !open.empty();) {
    const Node* node = find_named(set.nodes, open.back());
    open.pop_back();
    if (node == nullptr) continue;
    for (const std::string& next : node->next) {
      if (reached.insert(next).second) open.push_back(next);
    }
  }
  return reached;
}

std::set<std::string> missions_of(const BattleSet& set) {
  std::set<std::string> missions;
  for (const Node& node : set.nodes) {
    for (const Fork& step : node.steps) missions.insert(step.begin(), step.end());
  }
  return missions;
}

std::set<std::string> missions_of(const Campaign& campaign) {
  std::set<std::string> missions;
  for (const BattleSet& set : campaign.battle_sets) missions.merge(missions_of(set));
  return missions;
}

Result<const BattleSet*> battle_set_of(const Campaign& campaign, std::string_view name) {
  if (name.empty()) return campaign.battle_sets.data();
  if (const BattleSet* set = find_named(campaign.battle_sets, lower_case(name))) return set;
  return fail("the campaign has no battle set '{}'; choose from: {}",
              printable(name, protocol::max_name_bytes), fmt::join(names_of(campaign.battle_sets), ", "));
}

}  // namespace muster::frontline::campaign

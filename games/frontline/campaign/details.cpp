#include "games/frontline/campaign/details.hpp"

namespace muster::frontline::campaign {
namespace {

using MapNode = v1::CareerDetails::Node;

MapNode& add_landmark(v1::CareerDetails& details, const Landmark& landmark) {
  MapNode& shown = *details.add_nodes();
  shown.set_name(landmark.name);
  shown.set_title(landmark.title);
  shown.mutable_story()->Add(landmark.story.begin(), landmark.story.end());
  shown.set_x(landmark.x);
  shown.set_y(landmark.y);
  return shown;
}

void add_map(v1::CareerDetails& details, const Career& career) {
  const BattleSet& set = career.battle_set();
  for (const Node& node : set.nodes) {
    MapNode& shown = add_landmark(details, node);
    shown.set_terrain(node.terrain);
    shown.set_difficulty(node.difficulty);
    shown.set_steps(static_cast<std::uint32_t>(node.steps.size()));
    shown.mutable_next()->Add(node.next.begin(), node.next.end());
  }
  const std::set<std::string> reached = reachable(set, set.nodes.front().name);
  for (const Ending& ending : career.campaign().endings) {
    const bool met = &ending == career.ending();
    if (!met && !reached.contains(ending.name)) continue;
    MapNode& shown = add_landmark(details, ending);
    shown.set_kind(ending.victory ? MapNode::KIND_VICTORY : MapNode::KIND_DEFEAT);
    if (!met) shown.clear_story();
  }
}

}  // namespace

v1::CareerDetails details_of(const Career& career) {
  const v1::CareerState& state = career.state();
  v1::CareerDetails details;
  details.set_title(career.campaign().title);
  details.mutable_story()->Add(career.campaign().story.begin(), career.campaign().story.end());
  details.set_battle_set(state.battle_set());
  add_map(details, career);
  *details.mutable_path() = state.path();
  details.set_node(state.node());
  details.set_step(state.step());
  details.set_mission(career.next_mission());
  *details.mutable_hangar() = state.hangar();
  if (state.has_debriefing()) *details.mutable_debriefing() = state.debriefing();
  return details;
}

void add_market(v1::CareerDetails& details, const Market& market) {
  *details.mutable_equipment() = market.equipment;
  v1::CareerDetails::Terms& terms = *details.mutable_terms();
  terms.set_resale_percent(static_cast<std::uint32_t>(market.terms.resale_percent));
  terms.set_repair_percent(static_cast<std::uint32_t>(market.terms.repair_percent));
  terms.set_rush_repair_percent(static_cast<std::uint32_t>(market.terms.rush_repair_percent));
  terms.set_slipways(static_cast<std::uint32_t>(market.terms.slipways));
  for (const v1::Hangar::Crew& crew : details.hangar().crews())
    details.add_repair_costs(market.repair_cost(crew, market.terms.rush_repair_percent));
}

Result<Bytes> encode_details(v1::CareerDetails details) {
  const auto too_long = [&] { return details.ByteSizeLong() > protocol::max_career_details_bytes; };
  while (too_long() && !details.path().empty()) details.mutable_path()->DeleteSubrange(0, 1);
  if (too_long()) details.clear_debriefing();
  if (too_long()) {
    return fail("the campaign's map, hangar and equipment take {} bytes; the limit is {}",
                details.ByteSizeLong(), protocol::max_career_details_bytes);
  }
  return details.SerializeAsString();
}

}  // namespace muster::frontline::campaign

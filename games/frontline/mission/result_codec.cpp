#include "games/frontline/mission/result_codec.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "games/frontline/v1/mission.pb.h"

namespace muster::frontline::mission {
namespace {

using Message = v1::MissionResult;

// More of one weapon than this is left on the field.
constexpr std::uint32_t max_pieces_of_a_weapon = 16;

std::string reason_for(const sim::Mission& mission, const sim::MissionResult& result) {
  switch (result.outcome) {
    case sim::MissionOutcome::under_way: return "The mission is under way";
    case sim::MissionOutcome::complete: return "The objectives are met, but it is not safe to leave";
    case sim::MissionOutcome::success: return "Every required objective was met";
    case sim::MissionOutcome::commanders_lost: return "Every commander was lost";
    case sim::MissionOutcome::out_of_time: return "Time ran out";
    case sim::MissionOutcome::withdrawn: return "The players withdrew";
    case sim::MissionOutcome::objective_failed: break;
  }
  for (std::size_t index = 0; index < result.objectives.size(); ++index) {
    if (result.objectives[index] == sim::ObjectiveStatus::failed && mission.objectives[index].required)
      return "An objective failed: " + mission.objectives[index].text;
  }
  return "An objective failed";
}

void write_objectives(Message& out, const sim::Mission& mission, const sim::MissionResult& result) {
  for (std::size_t index = 0; index < result.objectives.size(); ++index) {
    const sim::ObjectiveStatus status = result.objectives[index];
    if (status == sim::ObjectiveStatus::unassigned) continue;
    Message::Objective& objective = *out.add_objectives();
    objective.set_text(mission.objectives[index].text);
    objective.set_required(mission.objectives[index].required);
    if (status == sim::ObjectiveStatus::met) objective.set_state(Message::Objective::STATE_MET);
    if (status == sim::ObjectiveStatus::failed) objective.set_state(Message::Objective::STATE_FAILED);
  }
}

void write_roster(Message& out, const sim::Scenario& scenario, const sim::MissionResult& result) {
  for (std::size_t index = 0; index < result.roster.size(); ++index) {
    const sim::Member& member = scenario.mission.value().roster[index];
    const sim::MemberResult& fate = result.roster[index];
    Message::Member& entry = *out.add_roster();
    entry.set_name(member.name);
    if (scenario.rules[member.type].commander) entry.set_seat(static_cast<std::uint32_t>(member.seat));
    entry.set_crew_health(static_cast<std::uint32_t>(fate.crew));
    entry.set_condition(static_cast<std::uint32_t>(fate.health_percent));
    entry.set_destroyed(fate.destroyed);
    entry.set_kills(fate.kills);
  }
}

// The variants of a type share its title, and so its line.
void write_tallies(Message& out, const sim::Rules& rules, const sim::MissionResult& result) {
  std::map<std::string, Message::Tally*> by_title;
  for (const sim::TypeTally& tally : result.tallies) {
    const std::string& title = rules[tally.type].title;
    Message::Tally*& line = by_title[title];
    if (line == nullptr) line = out.add_tallies();
    line->set_title(title);
    line->set_destroyed(line->destroyed() + tally.destroyed);
    line->set_lost(line->lost() + tally.lost);
    out.set_kills(out.kills() + tally.destroyed);
    out.set_losses(out.losses() + tally.lost);
  }
}

}  // namespace

Bytes encode_result(const sim::Scenario& scenario, const sim::MissionResult& result) {
  const sim::Mission& mission = scenario.mission.value();
  Message out;
  if (is_final(result.outcome))
    out.set_outcome(result.outcome == sim::MissionOutcome::success ? Message::OUTCOME_SUCCESS
                                                                   : Message::OUTCOME_FAILURE);
  out.set_reason(reason_for(mission, result));
  out.set_grade(static_cast<std::uint32_t>(result.grade));
  out.set_grade_name(std::string(sim::grade_names.at(sim::index_of(result.grade))));
  out.set_ticks(result.ticks);
  for (const std::int16_t counter : result.counters) out.add_counters(counter);
  out.set_salvage_credits(static_cast<std::uint32_t>(
      std::clamp<std::int64_t>(result.credits, 0, std::numeric_limits<std::int32_t>::max())));
  for (const auto& [weapon, count] : result.weapons) {
    for (std::uint32_t piece = 0; piece < std::min(count, max_pieces_of_a_weapon); ++piece)
      out.add_salvage_weapons(scenario.rules[weapon].name);
  }
  write_objectives(out, mission, result);
  write_roster(out, scenario, result);
  write_tallies(out, scenario.rules, result);
  return out.SerializeAsString();
}

}  // namespace muster::frontline::mission

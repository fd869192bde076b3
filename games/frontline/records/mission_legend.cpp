#include "games/frontline/records/mission_legend.hpp"

#include <array>

#include "games/frontline/records/limits.hpp"
#include "games/frontline/records/measures.hpp"
#include "games/frontline/v1/records.pb.h"
#include "protocol/text.hpp"
#include "sim/mission/zones.hpp"

namespace muster::frontline::records {
namespace {

// In the order of sim::Objective::Kind.
constexpr std::array objective_kind_words{"destroy",   "damage",       "finish_route", "hold_out", "counter",
                                          "keep_safe", "keep_healthy", "keep_waiting", "keep_out"};
static_assert(objective_kind_words.size() == number_of(sim::Objective::Kind::keep_out) + 1);

std::string sentence(std::string_view given) {
  return printable(given, max_sentence_bytes);
}

void add_area(v1::Legend::Mission& out, const char* kind, std::string_view label, sim::Vec2 centre,
              sim::Vec2 reach) {
  v1::Legend::Area& area = *out.add_areas();
  area.set_kind(kind);
  area.set_label(sentence(label));
  area.mutable_centre()->set_x(steps_of(centre.x));
  area.mutable_centre()->set_z(steps_of(centre.z));
  area.mutable_reach()->set_x(steps_of(reach.x));
  area.mutable_reach()->set_z(steps_of(reach.z));
}

void add_areas(v1::Legend::Mission& out, const sim::Scenario& scenario) {
  for (const sim::Zone& zone : scenario.mission->zones) {
    const bool radial = zone.shape == sim::Zone::Shape::radial;
    if (!zone.label.empty())
      add_area(out, radial ? "radial" : "rectangle", zone.label, centre_of(zone), reach_of(zone));
  }
  for (const sim::Marker& marker : scenario.mission->markers) {
    if (scenario.team_of(marker.seat) != sim::players_team) continue;
    const bool recon = marker.kind == sim::Marker::Kind::recon;
    add_area(out, recon ? "recon" : "laser", "", marker.place,
             recon ? sim::Vec2{marker.range, marker.range} : sim::Vec2{});
  }
}

}  // namespace

void write_mission(v1::Legend& out, const sim::Scenario& scenario, protocol::Viewpoint viewpoint) {
  using Kind = protocol::Viewpoint::Kind;
  const sim::Mission& mission = *scenario.mission;
  for (std::size_t side = 0; side < mission.sides.size(); ++side)
    out.mutable_seats(static_cast<int>(mission.players + side))->set_side(sentence(mission.sides[side].name));
  if (viewpoint.kind == Kind::rounds ||
      (viewpoint.kind == Kind::team && viewpoint.team != number_of(sim::players_team)))
    return;

  v1::Legend::Mission& written = *out.mutable_mission();
  written.set_title(sentence(mission.title));
  written.set_time_limit(mission.time_limit);
  for (const sim::Objective& objective : mission.objectives) {
    v1::Legend::Objective& entry = *written.add_objectives();
    entry.set_text(sentence(objective.text));
    entry.set_required(objective.required);
    entry.set_kind(objective_kind_words[number_of(objective.kind)]);
  }
  for (const sim::Message& message : mission.messages) {
    v1::Legend::Transmission& entry = *written.add_transmissions();
    entry.set_speaker(sentence(message.speaker));
    entry.set_text(sentence(message.text));
  }
  for (const sim::Member& member : mission.roster) written.add_members(sentence(member.name));
  add_areas(written, scenario);
}

}  // namespace muster::frontline::records

#include "games/frontline/mission/launch.hpp"

#include <algorithm>

#include "games/frontline/mission/briefing.hpp"
#include "games/frontline/mission/inspection.hpp"
#include "games/frontline/mission/single.hpp"
#include "games/frontline/setup.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline::mission {
namespace {

using muster::v1::Launch;
using muster::v1::MatchSettings;
using muster::v1::SeatSettings;

constexpr const char* sortie_path = "sortie";

void seat_at_its_start(MatchSettings& settings, int index, std::uint32_t team) {
  settings.mutable_seats(index)->set_team(team);
  settings.mutable_seats(index)->set_start(static_cast<std::uint32_t>(index));
}

// A launch whose settings have only the players' seats, and the source that it now carries.
struct Draft {
  Launch launch = blank_launch();
  Source source{};
};

Result<Draft> begin_draft(const ContentSource& files, const MatchSettings& asked, const BrainSource* brains) {
  Draft draft;
  auto source = read_source(attaching_to(draft.launch, files), asked.mission());
  if (!source) return pass_on(source);
  draft.source = std::move(*source);
  MatchSettings& settings = *draft.launch.mutable_settings() = asked;
  settings.set_mission(lower_case(asked.mission()));
  settings.set_map(settings.mission());
  settings.set_rules(draft.source.facts.rules);
  drop_sides(settings);
  if (settings.seats().empty()) settings.add_seats()->set_player("builtin");
  const auto counted = check_player_count(draft.source, static_cast<std::size_t>(settings.seats_size()));
  if (!counted) return pass_on(counted);
  for (int index = 0; index < settings.seats_size(); ++index) {
    const auto known = complete_player(*settings.mutable_seats(index), settings.rules(), brains);
    if (!known) return pass_on(known);
    seat_at_its_start(settings, index, 0);
  }
  return draft;
}

void seat_sides(const Source& source, MatchSettings& settings) {
  for (const SideSource& side : source.sides) {
    SeatSettings& seat = *settings.add_seats();
    seat.set_player(
        side.computer ? fmt::format("{}:{}", side_player, sim::level_names.at(sim::index_of(*side.computer)))
                      : std::string(side_player));
    seat.set_name(side.title);
    seat.set_full_awareness(side.computer.has_value());
    seat_at_its_start(settings, settings.seats_size() - 1, side.ally ? 0 : 1);
  }
}

enum class Occasion { single, campaign };

Result<Launch> finish_draft(Draft draft, v1::Sortie sortie, Occasion occasion) {
  const Source& source = draft.source;
  Launch& launch = draft.launch;
  const sim::Terrain terrain(source.ground, source.rules);
  Faults faults;
  inspect(source, terrain, faults);
  if (!faults.empty()) return pass_on(faults.verdict());

  seat_sides(source, *launch.mutable_settings());
  if (const auto coloured = hand_out_colours(*launch.mutable_settings()); !coloured) return pass_on(coloured);
  sortie.set_format(sortie_format);
  attach(launch, sortie_path, sortie.SerializeAsString());
  // From the launch, as every peer will.
  const auto compiled = compile_launch(source, launch);
  if (!compiled) return pass_on(compiled);

  v1::Briefing briefing = briefing_of(source, *compiled, terrain);
  briefing.set_mission(launch.settings().mission());
  *briefing.mutable_roster() = sortie.roster();
  if (occasion == Occasion::single) add_choices(briefing, source, launch.settings());
  launch.set_briefing(briefing.SerializeAsString());
  if (launch.briefing().size() > protocol::max_briefing_bytes) {
    return fail(
        "the briefing of '{}' makes {} bytes with its sketch and equipment, and the limit is {}; shorten it",
        source.facts.title, launch.briefing().size(), protocol::max_briefing_bytes);
  }
  return std::move(launch);
}

}  // namespace

Result<Facts> facts_of(const ContentSource& source, std::string_view name, KnownRulesets* known) {
  auto read = read_source(source, name, known);
  if (!read) return pass_on(read);
  return std::move(read->facts);
}

Result<Launch> prepare_single(const ContentSource& source, const MatchSettings& settings,
                              const BrainSource* brains) {
  auto draft = begin_draft(source, settings, brains);
  if (!draft) return pass_on(draft);
  auto sortie = single_sortie(draft->source, *draft->launch.mutable_settings());
  if (!sortie) return pass_on(sortie);
  return finish_draft(std::move(*draft), std::move(*sortie), Occasion::single);
}

Result<Launch> prepare_sortie(const ContentSource& source, const MatchSettings& settings,
                              const v1::Sortie& sortie, const BrainSource* brains) {
  if (sortie.endless_ammunition() || sortie.endless_power() || sortie.invulnerable())
    return fail("a campaign allows no cheats");
  auto draft = begin_draft(source, settings, brains);
  if (!draft) return pass_on(draft);
  draft->launch.mutable_settings()->clear_options();
  for (SeatSettings& seat : *draft->launch.mutable_settings()->mutable_seats()) seat.clear_data();
  return finish_draft(std::move(*draft), sortie, Occasion::campaign);
}

Result<Source> source_of(const Launch& launch) {
  return read_source(carried_by(launch), launch.settings().mission());
}

Result<Compiled> compile_launch(const Source& source, const Launch& launch) {
  const auto file = attached(launch, sortie_path);
  if (!file) return pass_on(file);
  v1::Sortie sortie;
  if (!sortie.ParseFromString(file->text)) return fail("the mission's sortie cannot be read");
  const MatchSettings& settings = launch.settings();
  std::vector<sim::SeatSetup> players;
  for (const SeatSettings& seat : settings.seats()) {
    if (names_a_side(seat.player())) break;
    const auto setup = setup_of(seat);
    if (!setup) return pass_on(setup);
    players.push_back(*setup);
  }
  auto compiled = compile(source, sortie, players, settings.seed());
  if (!compiled) return compiled;
  const auto agree = [](const sim::SeatSetup& setup, const SeatSettings& seat) {
    return sim::index_of(setup.team) == seat.team() && setup.start == seat.start();
  };
  const std::vector<sim::SeatSetup>& seats = compiled->scenario.seats;
  if (!std::equal(seats.begin(), seats.end(), settings.seats().begin(), settings.seats().end(), agree))
    return fail("the match's seats are not those of its mission");
  return compiled;
}

}  // namespace muster::frontline::mission

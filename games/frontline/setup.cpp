#include "games/frontline/setup.hpp"

#include <set>

#include "games/frontline/brain_source.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline {
namespace {

using muster::v1::MatchSettings;
using muster::v1::SeatSettings;

static_assert(sim::max_seats == protocol::max_seats);

Result<> check_seat_count(const MatchSettings& settings) {
  if (settings.seats_size() < 2 || static_cast<std::size_t>(settings.seats_size()) > sim::max_seats) {
    return fail("a match needs 2 to {} seats, not {}", sim::max_seats, settings.seats_size());
  }
  return {};
}

std::uint32_t take_lowest_free(std::set<std::uint32_t>& taken) {
  std::uint32_t number = 0;
  while (!taken.insert(number).second) ++number;
  return number;
}

Result<> complete_player(SeatSettings& seat, std::string_view rules, const BrainSource* brains) {
  seat.clear_package();
  if (names_a_brain(seat.player())) return complete_brain(brains, seat, rules);
  seat.set_player(lower_case(seat.player()));
  const bool human = seat.player() == protocol::human_player;
  if (!human) {
    if (const auto level = parse_computer(seat.player()); !level) return pass_on(level);
  }
  if (!seat.options().empty()) return fail("only a brain has options, and '{}' is none", seat.player());
  seat.set_full_awareness(!human);
  return {};
}

Result<> hand_out_colours(MatchSettings& settings) {
  std::set<std::uint32_t> colours;
  for (const SeatSettings& seat : settings.seats()) {
    if (!seat.has_colour()) continue;
    if (seat.colour() >= sim::max_seats)
      return fail("there is no colour {}; colours count from 0 to {}", seat.colour(), sim::max_seats - 1);
    if (!colours.insert(seat.colour()).second) return fail("two seats have colour {}", seat.colour());
  }
  for (SeatSettings& seat : *settings.mutable_seats()) {
    if (!seat.has_colour()) seat.set_colour(take_lowest_free(colours));
  }
  return {};
}

Result<std::vector<sim::SeatSetup>> place_seats(const MatchSettings& settings, const sim::Map& map) {
  if (const auto counted = check_seat_count(settings); !counted) return pass_on(counted);
  if (static_cast<std::size_t>(settings.seats_size()) > map.starts.size()) {
    return fail("the map '{}' has {} starts, too few for {} seats", printable(settings.map()),
                map.starts.size(), settings.seats_size());
  }
  std::vector<sim::SeatSetup> seats;
  std::set<std::uint32_t> teams;
  std::set<std::uint32_t> starts;
  for (const SeatSettings& seat : settings.seats()) {
    if (seat.team() >= index_of(sim::TeamId::neutral)) {
      return fail("there is no team {}; teams count from 0 to {}", seat.team(),
                  index_of(sim::TeamId::neutral) - 1);
    }
    if (seat.start() >= map.starts.size()) {
      return fail("there is no start {}; this map's count from 0 to {}", seat.start(), map.starts.size() - 1);
    }
    if (!starts.insert(seat.start()).second) return fail("two seats have start {}", seat.start());
    teams.insert(seat.team());
    seats.push_back({static_cast<sim::TeamId>(seat.team()), seat.start()});
    if (seat.player() == protocol::human_player) continue;
    const auto level =
        parse_computer(seat.has_package() ? "builtin:" + seat.package().difficulty() : seat.player());
    if (!level) return pass_on(level);
    seats.back().computer = *level;
  }
  if (teams.size() < 2) return fail("every seat is on team {}; a match needs two teams", *teams.begin());
  return seats;
}

Result<ContentText> attached(const muster::v1::Launch& launch, ContentKind kind, std::string_view name) {
  const std::string path = content_path(kind, name);
  for (const muster::v1::ContentFile& file : launch.content()) {
    if (file.path() == path) return ContentText{path, file.data()};
  }
  return fail("the match does not carry its {}", printable(path));
}

}  // namespace

Result<MatchSettings> complete_settings(MatchSettings settings, const BrainSource* brains) {
  settings.set_map(settings.map().empty() ? "duel" : lower_case(settings.map()));
  settings.set_rules(settings.rules().empty() ? "standard" : lower_case(settings.rules()));
  if (settings.seats().empty()) {
    settings.add_seats()->set_player("builtin");
    settings.add_seats()->set_player("builtin");
  }
  if (const auto counted = check_seat_count(settings); !counted) return pass_on(counted);

  std::set<std::uint32_t> teams;
  std::set<std::uint32_t> starts;
  for (const SeatSettings& seat : settings.seats()) {
    if (seat.has_team()) teams.insert(seat.team());
    if (seat.has_start()) starts.insert(seat.start());
  }
  for (SeatSettings& seat : *settings.mutable_seats()) {
    seat.clear_name();
    if (const auto known = complete_player(seat, settings.rules(), brains); !known) return pass_on(known);
    if (!seat.has_team()) seat.set_team(take_lowest_free(teams));
    if (!seat.has_start()) seat.set_start(take_lowest_free(starts));
  }
  if (const auto coloured = hand_out_colours(settings); !coloured) return pass_on(coloured);
  return settings;
}

Result<sim::Scenario> make_scenario(const MatchSettings& settings, const ContentSource& source) {
  auto parsed_rules = read_rules(source, settings.rules());
  if (!parsed_rules) return pass_on(parsed_rules);
  const auto map = source(ContentKind::map, settings.map());
  if (!map) return pass_on(map);
  auto parsed_map = read_map(*map, *parsed_rules);
  if (!parsed_map) return pass_on(parsed_map);
  auto seats = place_seats(settings, *parsed_map);
  if (!seats) return pass_on(seats);
  return sim::Scenario{std::move(*parsed_rules), std::move(*parsed_map), std::move(*seats), settings.seed()};
}

Result<sim::Scenario> scenario_of(const muster::v1::Launch& launch) {
  const auto carried = [&](ContentKind kind, std::string_view name) { return attached(launch, kind, name); };
  return make_scenario(launch.settings(), carried);
}

}  // namespace muster::frontline

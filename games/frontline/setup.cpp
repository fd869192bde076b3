#include "games/frontline/setup.hpp"

#include <set>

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
    const auto level = parse_computer(seat.player());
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

Result<sim::Level> parse_computer(std::string_view player) {
  const std::string name = lower_case(player);
  if (name == "builtin:easy") return sim::Level::easy;
  if (name == "builtin:medium" || name == "builtin") return sim::Level::medium;
  if (name == "builtin:hard") return sim::Level::hard;
  return fail(
      "'{}' is not a computer player; choose from: builtin, builtin:easy, builtin:medium, builtin:hard",
      printable(player, protocol::max_name_bytes));
}

Result<MatchSettings> complete_settings(MatchSettings settings) {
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
    seat.set_player(lower_case(seat.player()));
    seat.clear_name();
    if (seat.player() != protocol::human_player) {
      if (const auto level = parse_computer(seat.player()); !level) return pass_on(level);
    }
    if (!seat.has_team()) seat.set_team(take_lowest_free(teams));
    if (!seat.has_start()) seat.set_start(take_lowest_free(starts));
  }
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

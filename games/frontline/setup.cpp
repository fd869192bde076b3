#include "games/frontline/setup.hpp"

#include <set>

#include "games/frontline/brain_source.hpp"
#include "games/frontline/mission/compiler.hpp"
#include "games/frontline/mission/equipment.hpp"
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
    const auto setup = setup_of(seat);
    if (!setup) return pass_on(setup);
    seats.push_back(*setup);
  }
  if (teams.size() < 2) return fail("every seat is on team {}; a match needs two teams", *teams.begin());
  return seats;
}

// Settings that have been a mission's become those of a skirmish between the same players.
void leave_mission(MatchSettings& settings) {
  settings.clear_options();
  if (!drop_sides(settings)) return;
  if (lower_case(settings.rules()) == mission::default_rules) settings.clear_rules();
  for (SeatSettings& seat : *settings.mutable_seats()) {
    seat.clear_team();
    seat.clear_start();
    seat.clear_data();
  }
  if (settings.seats_size() == 1) settings.add_seats()->set_player("builtin");
}

}  // namespace

Result<> complete_player(SeatSettings& seat, std::string_view rules, const BrainSource* brains) {
  seat.clear_name();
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

bool drop_sides(MatchSettings& settings) {
  auto& seats = *settings.mutable_seats();
  const int before = seats.size();
  for (int index = before; index-- > 0;) {
    if (names_a_side(seats.Get(index).player())) seats.DeleteSubrange(index, 1);
  }
  return seats.size() < before;
}

Result<sim::SeatSetup> setup_of(const SeatSettings& seat) {
  sim::SeatSetup setup{static_cast<sim::TeamId>(seat.team()), seat.start()};
  if (seat.player() == protocol::human_player) return setup;
  const auto level =
      parse_computer(seat.has_package() ? "builtin:" + seat.package().difficulty() : seat.player());
  if (!level) return pass_on(level);
  setup.computer = *level;
  return setup;
}

muster::v1::Launch blank_launch() {
  muster::v1::Launch launch;
  launch.set_game(std::string(game_id));
  launch.set_rules_version(sim::rules_version);
  launch.set_tick_us(1'000'000 / sim::ticks_per_second);
  return launch;
}

void attach(muster::v1::Launch& launch, const std::string& path, const Bytes& data) {
  muster::v1::ContentFile& file = *launch.add_content();
  file.set_path(path);
  file.set_data(data);
}

Result<ContentText> attached(const muster::v1::Launch& launch, const std::string& path) {
  for (const muster::v1::ContentFile& file : launch.content()) {
    if (file.path() == path) return ContentText{path, file.data()};
  }
  return fail("the match does not carry its {}", printable(path));
}

ContentSource attaching_to(muster::v1::Launch& launch, ContentSource source) {
  return [&launch, source = std::move(source)](ContentKind kind, std::string_view name) {
    auto content = source(kind, name);
    if (content) attach(launch, content_path(kind, name), content->text);
    return content;
  };
}

ContentSource carried_by(const muster::v1::Launch& launch) {
  return [&launch](ContentKind kind, std::string_view name) {
    return attached(launch, content_path(kind, name));
  };
}

Result<MatchSettings> complete_settings(MatchSettings settings, const BrainSource* brains) {
  leave_mission(settings);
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
  if (launch.settings().mission().empty()) return make_scenario(launch.settings(), carried_by(launch));
  const auto source = mission::source_of(launch);
  if (!source) return pass_on(source);
  auto compiled = mission::compile_launch(*source, launch);
  if (!compiled) return pass_on(compiled);
  return std::move(compiled->scenario);
}

}  // namespace muster::frontline

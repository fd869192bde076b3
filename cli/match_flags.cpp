#include "cli/match_flags.hpp"

#include <algorithm>

#include "games/frontline/game.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

using frontline::ContentKind;

// Takes the text up to the next comma off the front.
std::string_view next_part(std::string_view& text) {
  const std::size_t comma = std::min(text.find(','), text.size());
  const std::string_view part = trim(text.substr(0, comma));
  text.remove_prefix(std::min(comma + 1, text.size()));
  return part;
}

Result<> apply_option(std::string_view option, SeatFlag& seat) {
  const std::size_t equals = std::min(option.find('='), option.size());
  const std::string_view key = trim(option.substr(0, equals));
  if (key != "team" && key != "start")
    return fail("'{}' is neither team=N nor start=N", printable(option, 80));
  const auto number = parse_number<std::uint16_t>(trim(option.substr(std::min(equals + 1, option.size()))));
  if (!number) return fail("'{}' needs a whole number, counted from 0", printable(option, 80));
  auto& field = key == "team" ? seat.team : seat.start;
  if (field) return fail("{} is given twice", key);
  field = *number;
  return {};
}

}  // namespace

Result<std::string> name_in(frontline::ContentLibrary& library, ContentKind kind,
                            const std::string& name_or_path) {
  const bool is_path =
      frontline::is_yaml_file_name(name_or_path) || name_or_path.find('/') != std::string::npos;
  return is_path ? library.add_file(kind, name_or_path) : name_or_path;
}

Result<SeatFlag> parse_seat(std::string_view text, PeerSeats peer_seats) {
  constexpr std::string_view peer_prefix = "peer:";
  const std::string lowered = lower_case(text);
  std::string_view rest = lowered;
  std::string_view player = next_part(rest);
  const bool on_peer = player.starts_with(peer_prefix);
  if (on_peer && peer_seats == PeerSeats::refused) return fail("peer: seats are for 'muster loopback' only");
  if (on_peer) player.remove_prefix(peer_prefix.size());

  SeatFlag seat{std::string(on_peer ? protocol::human_player : player)};
  if (player != protocol::human_player) {
    if (const auto known = frontline::Frontline{}.check_computer(player); !known) return pass_on(known);
    if (on_peer) seat.peer = player;
  }
  while (!rest.empty()) {
    if (const auto applied = apply_option(next_part(rest), seat); !applied) return pass_on(applied);
  }
  return seat;
}

Result<LocalMatch> prepare_local_match(const MatchFlags& flags) {
  frontline::ContentLibrary library;
  const auto map = name_in(library, ContentKind::map, flags.map);
  if (!map) return pass_on(map);
  const auto rules = name_in(library, ContentKind::rules, flags.rules);
  if (!rules) return pass_on(rules);

  v1::MatchSettings settings;
  settings.set_map(*map);
  settings.set_rules(*rules);
  settings.set_seed(flags.seed);
  settings.set_enforce_fog(flags.enforce_fog);
  settings.set_watcher_delay_s(flags.watcher_delay_s);
  for (const SeatFlag& flag : flags.seats) {
    v1::SeatSettings& seat = *settings.add_seats();
    seat.set_player(flag.player);
    if (flag.team) seat.set_team(*flag.team);
    if (flag.start) seat.set_start(*flag.start);
  }
  auto game = std::make_unique<frontline::Frontline>(std::move(library));
  auto launch = game->prepare(settings);
  if (!launch) return pass_on(launch);
  return LocalMatch{std::move(game), std::move(*launch)};
}

}  // namespace muster::cli

#include "cli/match_flags.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "cli/local_brains.hpp"
#include "games/frontline/game.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

using frontline::ContentKind;

std::optional<std::uint32_t>* field_named(std::string_view key, SeatFlag& seat) {
  if (key == "team") return &seat.team;
  if (key == "start") return &seat.start;
  return key == "colour" ? &seat.colour : nullptr;
}

// What is not the seat's own is a brain's, and joins its name.
Result<> apply_option(std::string_view option, SeatFlag& seat, std::string& player) {
  const std::size_t equals = std::min(option.find('='), option.size());
  const std::string key = lower_case(trim(option.substr(0, equals)));
  std::optional<std::uint32_t>* const field = field_named(key, seat);
  if (field == nullptr) {
    if (!frontline::names_a_brain(player))
      return fail("'{}' is neither team=N nor start=N nor colour=N", printable(option, 80));
    player.append(",").append(option);
    return {};
  }
  const auto number = parse_number<std::uint16_t>(trim(option.substr(std::min(equals + 1, option.size()))));
  if (!number) return fail("'{}' needs a whole number, counted from 0", printable(option, 80));
  if (*field) return fail("{} is given twice", key);
  *field = *number;
  return {};
}

Result<> add_seats(const MatchFlags& flags, LocalBrains& brains, v1::MatchSettings& settings,
                   LocalMatch& local) {
  for (const SeatFlag& flag : flags.seats) {
    const auto player = brains.admit(flag.player);
    if (!player) return pass_on(player);
    const auto peer = brains.admit_if_given(flag.peer);
    if (!peer) return pass_on(peer);
    local.peers.push_back(*peer);
    v1::SeatSettings& seat = *settings.add_seats() = settings_of(flag);
    seat.set_player(*player);
  }
  return {};
}

}  // namespace

v1::SeatSettings settings_of(const SeatFlag& flag) {
  v1::SeatSettings seat;
  seat.set_player(flag.player);
  if (flag.team) seat.set_team(*flag.team);
  if (flag.start) seat.set_start(*flag.start);
  if (flag.colour) seat.set_colour(*flag.colour);
  seat.set_data(flag.data);
  return seat;
}

Result<std::string> name_in(frontline::ContentLibrary& library, ContentKind kind,
                            const std::string& name_or_path) {
  const bool is_path =
      frontline::is_yaml_file_name(name_or_path) || name_or_path.find('/') != std::string::npos;
  if (!is_path) return name_or_path;
  return library.add_companions(name_or_path).and_then([&] { return library.add_file(kind, name_or_path); });
}

Result<frontline::ContentLibrary> library_with(ContentKind kind, const std::optional<std::string>& folder) {
  frontline::ContentLibrary library;
  if (!folder) return library;
  std::error_code ignored;
  if (!std::filesystem::is_directory(std::filesystem::path(*folder) / folder_of(kind), ignored))
    return fail("{} has no folder '{}'", printable(*folder), folder_of(kind));
  if (const auto added = library.add_directory(*folder); !added) return pass_on(added);
  return library;
}

Result<> check_player(std::string_view player) {
  if (frontline::names_a_side(player)) return fail("a mission adds the seats of its sides by itself");
  if (frontline::names_a_brain(player))
    return frontline::parse_brain(player).map([](const auto& /*sound*/) {});
  return frontline::parse_computer(player).map([](sim::Level /*known*/) {});
}

Result<SeatFlag> parse_seat(std::string_view text, PeerSeats peer_seats) {
  constexpr std::string_view peer_prefix = "peer:";
  std::string player(frontline::take_part(text));
  const bool on_peer = lower_case(player).starts_with(peer_prefix);
  if (on_peer && peer_seats == PeerSeats::refused) return fail("peer: seats are for 'muster loopback' only");
  if (on_peer) player.erase(0, peer_prefix.size());
  if (!frontline::names_a_brain(player)) player = lower_case(player);

  SeatFlag seat{std::string(protocol::human_player)};
  while (!text.empty()) {
    if (const auto applied = apply_option(frontline::take_part(text), seat, player); !applied)
      return pass_on(applied);
  }
  if (player == protocol::human_player) return seat;
  if (const auto known = check_player(player); !known) return pass_on(known);
  if (on_peer) {
    seat.peer = std::move(player);
  } else {
    seat.player = std::move(player);
  }
  return seat;
}

Result<LocalMatch> prepare_local_match(const MatchFlags& flags, const std::optional<std::string>& shadow) {
  frontline::ContentLibrary library;
  const auto map = name_in(library, ContentKind::map, flags.map);
  if (!map) return pass_on(map);
  const auto rules = name_in(library, ContentKind::rules, flags.rules);
  if (!rules) return pass_on(rules);
  const auto mission = name_in(library, ContentKind::mission, flags.mission);
  if (!mission) return pass_on(mission);

  v1::MatchSettings settings;
  settings.set_mission(*mission);
  for (const auto& [name, value] : flags.options) {
    v1::Option& option = *settings.add_options();
    option.set_name(printable(name));
    option.set_value(printable(value));
  }
  settings.set_map(*map);
  settings.set_rules(*rules);
  settings.set_seed(flags.seed);
  settings.set_enforce_fog(flags.enforce_fog);
  settings.set_watcher_delay_s(flags.watcher_delay_s);
  LocalBrains brains(flags.data_dir);
  LocalMatch local{
      std::make_shared<frontline::Frontline>(std::move(library), brains.library()), {}, brains.library()};
  if (const auto seated = add_seats(flags, brains, settings, local); !seated) return pass_on(seated);
  if (shadow) {
    const auto admitted = brains.admit(as_brain(*shadow));
    if (!admitted) return pass_on(admitted);
    local.shadow = *admitted;
  }
  auto launch = local.game->prepare(settings);
  if (!launch) return pass_on(launch);
  local.launch = std::move(*launch);
  return local;
}

}  // namespace muster::cli

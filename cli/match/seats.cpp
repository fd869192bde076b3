#include "cli/match/seats.hpp"

#include <algorithm>
#include <utility>

#include "games/frontline/player_spec.hpp"
#include "protocol/game.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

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

}  // namespace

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

Result<SeatFlag> parse_module_seat(std::string_view text) {
  constexpr std::string_view data_key = "data=";
  const std::string player = lower_case(frontline::take_part(text));
  std::string data;
  std::string numbers(protocol::human_player);
  while (!text.empty()) {
    const std::string_view option = frontline::take_part(text);
    if (option.starts_with(data_key)) {
      data = option.substr(data_key.size());
    } else {
      numbers.append(",").append(option);
    }
  }
  return parse_seat(numbers, PeerSeats::refused).map([&](SeatFlag seat) {
    seat.player = player;
    seat.data = data;
    return seat;
  });
}

v1::SeatSettings settings_of(const SeatFlag& flag) {
  v1::SeatSettings seat;
  seat.set_player(flag.player);
  if (flag.team) seat.set_team(*flag.team);
  if (flag.start) seat.set_start(*flag.start);
  if (flag.colour) seat.set_colour(*flag.colour);
  seat.set_data(flag.data);
  return seat;
}

}  // namespace muster::cli

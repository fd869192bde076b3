#include "lobby/terms.hpp"

#include "protocol/content.hpp"
#include "protocol/identity.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::lobby {

Result<v1::RoomOptions> complete_options(const v1::RoomOptions& options) {
  if (!v1::RoomOptions::Start_IsValid(options.start())) return fail("the way of starting is unknown");
  if (options.pauses() > max_pauses) return fail("a seat can have at most {} pauses", max_pauses);
  if (options.pause_seconds() > max_pause_seconds)
    return fail("a seat can have at most {} s of pauses", max_pause_seconds);
  // A fresh message, so that no unknown field rides to every member.
  v1::RoomOptions complete;
  complete.set_start(options.start());
  complete.set_pauses(options.has_pauses() ? options.pauses() : protocol::default_pauses);
  complete.set_pause_seconds(options.has_pause_seconds() ? options.pause_seconds()
                                                         : protocol::default_pause_seconds);
  complete.set_refuse_orders_in_pause(options.refuse_orders_in_pause());
  return complete;
}

Result<> check_password(std::string_view password) {
  if (password.size() > protocol::max_password_bytes)
    return fail("a password can be at most {} bytes long", protocol::max_password_bytes);
  if (printable(password) != password) return fail("a password cannot hold control characters");
  return {};
}

Result<> check_seat_data(std::string_view data) {
  if (data.size() > protocol::max_seat_data_bytes)
    return fail("a seat's data can be at most {} bytes long", protocol::max_seat_data_bytes);
  return {};
}

bool password_fits(std::string_view password, std::string_view given) {
  return password.empty() || protocol::digest_of(password) == protocol::digest_of(given);
}

std::uint64_t draw_seed() {
  // Under fog the seed is a secret, so it takes all the bits that a double holds exactly.
  constexpr std::uint64_t seeds = (std::uint64_t{1} << 53U) - 1;
  return protocol::random_word() % seeds + 1;
}

Result<> apply_choice(const v1::SeatChoice& choice, std::uint32_t seat, v1::MatchSettings& settings) {
  if (choice.colour() >= colours)
    return fail("there is no colour {}; they count from 0 to {}", choice.colour(), colours - 1);
  v1::SeatSettings& chosen = *settings.mutable_seats(static_cast<int>(seat));
  for (v1::SeatSettings& other : *settings.mutable_seats()) {
    if (choice.has_colour() && other.has_colour() && other.colour() == choice.colour())
      other.set_colour(chosen.colour());
    if (choice.has_start() && other.has_start() && other.start() == choice.start())
      other.set_start(chosen.start());
  }
  if (choice.has_team()) chosen.set_team(choice.team());
  if (choice.has_colour()) chosen.set_colour(choice.colour());
  if (choice.has_start()) chosen.set_start(choice.start());
  if (choice.has_data()) chosen.set_data(choice.data());
  return {};
}

}  // namespace muster::lobby

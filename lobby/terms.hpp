#pragma once

#include <cstdint>
#include <string_view>

#include "protocol/result.hpp"
#include "protocol/v1/lobby.pb.h"

// The checks on what a room's owner may ask for.
namespace muster::lobby {

inline constexpr std::uint32_t max_pauses = 100;
inline constexpr std::uint32_t max_pause_seconds = 3600;
inline constexpr std::uint32_t colours = 32;

// With the defaults filled in.
Result<v1::RoomOptions> complete_options(const v1::RoomOptions& options);
Result<> check_password(std::string_view password);
Result<> check_seat_data(std::string_view data);
// Its time tells nothing of how much was right. Anything opens what has no password.
bool password_fits(std::string_view password, std::string_view given);

// Never 0, which asks for this.
std::uint64_t draw_seed();
// The seat is one that the settings have.
Result<> apply_choice(const v1::SeatChoice& choice, std::uint32_t seat, v1::MatchSettings& settings);

}  // namespace muster::lobby

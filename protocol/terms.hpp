#pragma once

#include <string_view>

#include "protocol/ids.hpp"
#include "protocol/result.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/match.pb.h"

// What relayed games and modules' games have in common: their settings are GameTerms and seats.
namespace muster::protocol {

Result<> check_game_id(std::string_view id);
// Checks the limits, and fills in the defaults. Computer seats are left to the caller to judge.
Result<v1::Launch> launch_from_terms(const v1::MatchSettings& settings);

inline bool is_relayed(const v1::Launch& launch) {
  return launch.settings().terms().relayed();
}

// To the nearest, and at least one.
Tick ticks_near(Duration time, Duration tick_length);

}  // namespace muster::protocol

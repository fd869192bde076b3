#pragma once

#include <string_view>

#include "cli/match_flags.hpp"
#include "games/module/module.hpp"

namespace muster::cli {

// "human", or "bot,team=1,data=red". Only the module knows its players.
Result<SeatFlag> parse_module_seat(std::string_view text);

// Without seats in the flags there are two, of the module's first computer player, or else of people.
Result<v1::Launch> prepare_module_launch(const module::SharedModule& module, const MatchFlags& flags);
// As prepare_local_match(), for flags that name a module. It needs a computer player in every seat.
Result<LocalMatch> prepare_module_match(const MatchFlags& flags);

}  // namespace muster::cli

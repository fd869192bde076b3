#pragma once

#include "cli/match/local_match.hpp"
#include "games/module/module.hpp"

namespace muster::cli {

// Without seats in the flags there are two, of the module's first computer player, or else of people.
Result<v1::Launch> prepare_module_launch(const module::SharedModule& module, const MatchFlags& flags);
// As prepare_local_match(), for flags that name a module. It needs a computer player in every seat.
Result<LocalMatch> prepare_module_match(const MatchFlags& flags);

}  // namespace muster::cli

#pragma once

#include "cli/lobby/command_call.hpp"

// The commands that change one thing in a copy of the room's settings, and give that back.
namespace muster::cli {

Result<Sequel> change_map(CommandCall& call);
Result<Sequel> change_mission(CommandCall& call);
Result<Sequel> change_game_option(CommandCall& call);
Result<Sequel> change_rules(CommandCall& call);
Result<Sequel> change_seat(CommandCall& call);
Result<Sequel> change_option(CommandCall& call);

}  // namespace muster::cli

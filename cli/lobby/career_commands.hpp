#pragma once

#include "cli/lobby/career_options.hpp"
#include "cli/lobby/command_call.hpp"

// The commands of a room that has a mission or a career.
namespace muster::cli {

Result<Sequel> show_briefing(CommandCall& call);
Result<Sequel> show_career_page(CommandCall& call, CareerPage page);
Result<Sequel> visit_hangar(CommandCall& call);
Result<Sequel> ask_for_invitation(CommandCall& call);
Result<Sequel> enlist_member(CommandCall& call);
Result<Sequel> dismiss_player(CommandCall& call);

Result<std::string> briefing_of(const muster_room& room);

}  // namespace muster::cli

#include "cli/command_line.hpp"

#include <algorithm>
#include <span>

#include "cli/flags/admin.hpp"
#include "cli/flags/bench.hpp"
#include "cli/flags/brain.hpp"
#include "cli/flags/campaign.hpp"
#include "cli/flags/career.hpp"
#include "cli/flags/content.hpp"
#include "cli/flags/join.hpp"
#include "cli/flags/match.hpp"
#include "cli/flags/mission.hpp"
#include "cli/flags/module.hpp"
#include "cli/flags/replay.hpp"
#include "cli/flags/rooms.hpp"
#include "cli/flags/serve.hpp"
#include "cli/flags/trials.hpp"

namespace muster::cli {

Invocation parse_command_line(int argc, const char* const* argv) {
  using namespace flags;
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  Verbs verbs(arguments.front());
  for (const auto add :
       {add_serve, add_admin, add_join, add_rooms, add_match, add_loopback, add_replay, add_brain, add_trials,
        add_content, add_map, add_mission, add_campaign, add_career, add_synctest, add_bench}) {
    add(verbs);
  }
  // Looked for by hand, so that wrong usage is answered in JSON too.
  const bool json = std::ranges::count(arguments, std::string_view("--json")) > 0;
  return {verbs.parse(argc, argv), json};
}

}  // namespace muster::cli

#pragma once

#include "cli/flags/readers.hpp"
#include "cli/mission/options.hpp"
#include "games/frontline/mission/launch.hpp"

namespace muster::cli::flags {

inline void add_launch_flags(CLI::App& verb, MissionCompileOptions& options) {
  verb.add_option("mission", options.match.mission, "A name or a .yaml file")
      ->required()
      ->check([](const std::string& text) { return text.empty() ? "the mission's name is empty" : ""; })
      ->type_name("MISSION");
  add_seed(verb, options.match.seed);
  add_count<std::uint32_t>(verb, "--players", options.players, 1, frontline::mission::max_players,
                           "How many play [1]");
  add_mission_options(verb, options.match);
}

inline void add_mission(Verbs& verbs) {
  auto& listing = verbs.keep<MissionListOptions>();
  auto& compiling = verbs.keep<MissionCompileOptions>();
  auto& previewing = verbs.keep<MissionPreviewOptions>();
  CLI::App& mission = verbs.add_family("mission", "List, compile and draw missions");
  CLI::App& list = verbs.add(mission, "list", "List the missions", listing);
  add_text(list, "folder", listing.folder, "Add those in its missions/")->type_name("DIR");
  add_launch_flags(verbs.add(mission, "compile", "Show what a launch of a mission holds", compiling),
                   compiling);
  CLI::App& preview = verbs.add(mission, "preview", "Draw a launch of a mission", previewing);
  add_launch_flags(preview, previewing);
  preview.add_option("--output", previewing.output, "The .png file")->required()->type_name("FILE");
  add_picture_size(preview, "--size", previewing.size);
}

}  // namespace muster::cli::flags

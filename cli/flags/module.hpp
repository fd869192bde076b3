#pragma once

#include "cli/flags/readers.hpp"
#include "cli/match/synctest.hpp"

namespace muster::cli::flags {

inline std::vector<CLI::Option*> add_module_settings(CLI::App& verb, ModuleFlags& module) {
  CLI::Option* const text =
      verb.add_option("--settings", module.settings, "The module's own settings [none]")->type_name("TEXT");
  CLI::Option* const file = add_text(verb, "--settings-file", module.settings_file, "The same, from a file");
  return {text, file->type_name("FILE")->excludes(text)};
}

inline CLI::Option* add_module(CLI::App& verb, ModuleFlags& module) {
  CLI::Option* const file = add_text(verb, "--module", module.file,
                                     "Play this game module, with its computers, instead of Frontline");
  for (CLI::Option* const settings : add_module_settings(verb, module)) settings->needs(file);
  return file->type_name("FILE");
}

inline void add_synctest(Verbs& verbs) {
  auto& options = verbs.keep<SyncTestOptions>();
  MatchFlags& match = options.match;
  CLI::App& verb = verbs.add("synctest", "Check that a game module saves, loads and runs alike", options);
  add_text(verb, "module", match.module.file, "The module's shared library")->required()->type_name("FILE");
  std::vector<CLI::Option*> of_launch = add_module_settings(verb, match.module);
  of_launch.push_back(add_seed(verb, match.seed));
  of_launch.push_back(
      add_seats(verb, match, PeerSeats::refused,
                "Once for each seat: one of the module's computers, or an idle human, then "
                "optionally ,team=N ,start=N ,colour=N ,data=TEXT [two of its first computer]"));
  add_count<Tick>(verb, "--ticks", options.ticks, 1, max_ticks,
                  "Stop at this tick [10000, or the replay's last]");
  CLI::Option* const replay = add_text(verb, "--replay", options.replay,
                                       "Take the launch and the orders from this replay, even a relayed one")
                                  ->type_name("FILE");
  for (CLI::Option* const option : of_launch) replay->excludes(option);
}

}  // namespace muster::cli::flags

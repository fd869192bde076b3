#pragma once

#include "cli/flags/readers.hpp"
#include "cli/match/local_brains.hpp"
#include "cli/trials/trial_options.hpp"

namespace muster::cli::flags {

inline void add_trial_flags(CLI::App& verb, TrialFlags& trials, const std::string& maps,
                            const std::string& rules) {
  verb.add_option("--map", trials.maps, "Once for each map [" + maps + "]")
      ->allow_extra_args(false)
      ->type_name("NAME");
  verb.add_option("--rules", trials.rules, "Once for each ruleset [" + rules + "]")
      ->allow_extra_args(false)
      ->type_name("NAME");
  add_count<std::uint32_t>(verb, "--seeds", trials.seeds, 1, max_trials,
                           fmt::format("How many seeds [{}]", trials.seeds));
  add_count<std::uint64_t>(verb, "--seed", trials.first_seed, 0,
                           std::numeric_limits<std::uint64_t>::max() - max_trials, "The first of them [1]");
  add_count<Tick>(verb, "--ticks", trials.ticks, 1, max_ticks,
                  fmt::format("End a match at this tick [{}]", trials.ticks));
  add_count<std::uint32_t>(verb, "--jobs", trials.jobs, 1, 1024, "Matches at a time [one a core]");
  add_text(verb, "--csv", trials.csv, "Write a row for each match here")->type_name("FILE");
  verb.add_option("--failures", trials.failures_dir, "Save the replays of failures here [failures]")
      ->type_name("DIR");
  add_brains_dir(verb, trials.data_dir);
  verb.footer("--map and --rules also take the path of a .yaml file.");
}

inline void add_soak(Verbs& verbs) {
  auto& soak = verbs.keep<SoakOptions>();
  CLI::App& verb = verbs.add("soak", "Check over many seeds that a brain gives the built-in player's orders",
                             soak, [&] { require(check_player(as_brain(soak.shadow)), "--shadow"); });
  verb.add_option("package,--shadow", soak.shadow, "The brain, by id or path [classic]")
      ->type_name("PACKAGE");
  add_count<std::uint32_t>(verb, "--seats", soak.seats, 2, protocol::max_seats,
                           "Fill up to so many of a map's starts [2]");
  add_trial_flags(verb, soak.trials, "all", "all");
}

inline void add_tournament(Verbs& verbs) {
  auto& tournament = verbs.keep<TournamentOptions>();
  const auto check = [&] {
    const std::vector<std::string>& players = tournament.players;
    require(
        players.size() >= 2 && players.size() <= max_entrants,
        fmt::format("a tournament needs 2 to {} players, such as: brain:classic builtin:easy", max_entrants));
    for (const std::string& player : players) require(check_player(player), "player");
  };
  CLI::App& verb =
      verbs.add("tournament", "Rate computer players by duels of each against each", tournament, check);
  verb.add_option("players,--player", tournament.players,
                  "builtin[:LEVEL], or brain:ID-OR-PATH[:LEVEL][,OPTION=VALUE]")
      ->type_name("PLAYER");
  add_trial_flags(verb, tournament.trials, "duel", "standard");
}

inline void add_trials(Verbs& verbs) {
  add_soak(verbs);
  add_tournament(verbs);
}

}  // namespace muster::cli::flags

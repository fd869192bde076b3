#pragma once

#include "bench/battle_scene.hpp"
#include "bench/march_scene.hpp"
#include "cli/bench/options.hpp"
#include "cli/flags/readers.hpp"

namespace muster::cli::flags {

inline void add_hosting_benches(Verbs& verbs, CLI::App& bench) {
  const auto add_seconds = [](CLI::App& verb, std::uint32_t& seconds) {
    add_count<std::uint32_t>(verb, "--seconds", seconds, 1, 300, "Measure for so long [20]");
  };
  auto& hosting = verbs.keep<BenchMatchesOptions>();
  CLI::App& matches = verbs.add(bench, "matches", "A server hosts many duels, each with a watcher", hosting);
  add_count<std::uint32_t>(matches, "--matches", hosting.matches, 1, 1000, "How many [200]");
  add_count<std::uint32_t>(matches, "--minutes", hosting.minutes, 0, 20, "Of game time, already played [10]");
  add_seconds(matches, hosting.seconds);
  add_feed(matches, hosting.feed, "The watchers' feed [lockstep]");

  auto& watching = verbs.keep<BenchWatchersOptions>();
  CLI::App& watchers = verbs.add(bench, "watchers", "A server hosts one duel, for a crowd", watching);
  add_count<std::uint32_t>(watchers, "--watchers", watching.watchers, 1, 4000, "How many [2000]");
  add_seconds(watchers, watching.seconds);
  add_feed(watchers, watching.feed, "The watchers' feed [lockstep]");

  auto& idling = verbs.keep<BenchIdleOptions>();
  add_seconds(verbs.add(bench, "idle", "A server hosts nothing", idling), idling.seconds);
}

inline void add_bench(Verbs& verbs) {
  auto& battling = verbs.keep<BenchBattleOptions>();
  auto& skirmishing = verbs.keep<BenchSkirmishOptions>();
  CLI::App& bench = verbs.add_family("bench", "Measure the simulation's speed, and what a server can host");
  CLI::App& battle = verbs.add(bench, "battle", "Two armies of tanks meet on a plain", battling);
  add_count<std::uint32_t>(battle, "--units", battling.units, 2, bench::max_battle_units,
                           "In both armies [4000]");
  add_count<std::uint32_t>(battle, "--seconds", battling.seconds, 1, 3600, "Of game time [20]");
  add_seed(battle, battling.seed);
  auto& marching = verbs.keep<BenchMarchOptions>();
  CLI::App& march = verbs.add(bench, "march", "An army crosses the largest map, while others join", marching);
  add_count<std::uint32_t>(march, "--units", marching.units, 1, bench::max_marching_units,
                           "In the army, and as many in another that stands still [5000]");
  add_count<std::uint32_t>(march, "--seconds", marching.seconds, 1, 3600, "Of game time [420]");
  add_seed(march, marching.seed);
  CLI::App& skirmish = verbs.add(bench, "skirmish", "A whole match between computers", skirmishing,
                                 [&] { require_no_human(skirmishing.match); });
  add_match_flags(skirmish, skirmishing.match, PeerSeats::refused);
  add_count<Tick>(skirmish, "--ticks", skirmishing.ticks, 1, max_ticks, "End the match at this tick");
  add_hosting_benches(verbs, bench);
}

}  // namespace muster::cli::flags

#pragma once

#include "bench/battle_scene.hpp"
#include "cli/bench_options.hpp"
#include "cli/flags/readers.hpp"

namespace muster::cli::flags {

inline void add_bench(Verbs& verbs) {
  auto& battling = verbs.keep<BenchBattleOptions>();
  auto& skirmishing = verbs.keep<BenchSkirmishOptions>();
  CLI::App& bench = verbs.add_family("bench", "Measure the simulation's speed");
  CLI::App& battle = verbs.add(bench, "battle", "Two armies of tanks meet on a plain", battling);
  add_count<std::uint32_t>(battle, "--units", battling.units, 2, bench::max_battle_units,
                           "In both armies [4000]");
  add_count<std::uint32_t>(battle, "--seconds", battling.seconds, 1, 3600, "Of game time [20]");
  add_seed(battle, battling.seed);
  CLI::App& skirmish = verbs.add(bench, "skirmish", "A whole match between computers", skirmishing,
                                 [&] { require_no_human(skirmishing.match); });
  add_match_flags(skirmish, skirmishing.match, PeerSeats::refused);
  add_count<Tick>(skirmish, "--ticks", skirmishing.ticks, 1, max_ticks, "End the match at this tick");
}

}  // namespace muster::cli::flags

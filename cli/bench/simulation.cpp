#include <utility>

#include "bench/battle_scene.hpp"
#include "cli/bench/options.hpp"
#include "cli/bench/stopwatch.hpp"
#include "cli/match/local_match.hpp"
#include "sim/state/checksum.hpp"

namespace muster::cli {

Result<Report> run(const BenchBattleOptions& options) {
  auto battle = bench::set_up_battle(options.units, options.seed);
  if (!battle) return pass_on(battle);
  const sim::State& state = battle->world.state();
  const Tick ticks = options.seconds * Tick{sim::ticks_per_second};

  Stopwatch stopwatch;
  Checksum checksum{};
  std::uint64_t unit_ticks = 0;
  while (state.globals.tick < ticks) {
    stopwatch.time_tick([&] {
      battle->world.step(std::exchange(battle->opening, {}));
      checksum = Checksum{sim::checksum(state)};
    });
    unit_ticks += state.units.size();
  }

  Report report;
  report.add_position(ticks, checksum);
  report.facts["units_mean"] = unit_ticks / ticks;
  report.facts["units_end"] = state.units.size();
  report.facts["rounds_launched"] = state.globals.rounds_launched;
  stopwatch.add_to(report);
  return report;
}

Result<Report> run(const BenchSkirmishOptions& options) {
  const auto local = prepare_local_match(options.match);
  if (!local) return pass_on(local);
  const auto match = server::Match::start(*local->game, local->launch, options.ticks);
  if (!match) return pass_on(match);

  Stopwatch stopwatch;
  server::SealedFrame last;
  while (!last.frame.has_ending()) stopwatch.time_tick([&] { last = (*match)->step({}); });

  Report report;
  report.add_position(last.tick, Checksum{last.frame.checksum()});
  report.add_match(local->launch.settings(), last.frame.ending().standing());
  stopwatch.add_to(report);
  return report;
}

}  // namespace muster::cli

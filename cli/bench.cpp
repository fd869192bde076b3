#include <algorithm>
#include <cmath>
#include <ctime>
#include <utility>

#include <sys/resource.h>

#include "bench/battle_scene.hpp"
#include "cli/bench_options.hpp"
#include "cli/match_flags.hpp"
#include "cli/terminal.hpp"
#include "sim/state/checksum.hpp"

namespace muster::cli {
namespace {

// Times the ticks of one run, from after its set-up.
class Stopwatch {
 public:
  void time_tick(auto step) {
    const Instant begun = read_clock();
    step();
    tick_time_.add(read_clock() - begun);
    if (progress_.due()) progress_.show(static_cast<Tick>(tick_time_.count()));
  }

  void add_to(Report& report) const {
    const double cpu_seconds =
        static_cast<double>(std::max<std::clock_t>(std::clock() - begun_, 1)) / CLOCKS_PER_SEC;
    const auto ticks = static_cast<double>(tick_time_.count());
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    report.facts["cpu_per_game_s"] = std::round(cpu_seconds * sim::ticks_per_second / ticks * 1e6) / 1e6;
    report.facts["ticks_per_cpu_s"] = std::llround(ticks / cpu_seconds);
    report.add_times("tick_ms", tick_time_);
    report.facts["peak_memory_mb"] = usage.ru_maxrss / 1024;
  }

 private:
  std::clock_t begun_ = std::clock();
  Histogram tick_time_;
  ProgressLine progress_;
};

}  // namespace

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

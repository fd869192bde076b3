#include "cli/bench/stopwatch.hpp"

#include <algorithm>
#include <cmath>

#include <sys/resource.h>

#include "sim/scale.hpp"

namespace muster::cli {

void Stopwatch::add_to(Report& report) const {
  const double cpu_seconds =
      static_cast<double>(std::max<std::clock_t>(std::clock() - begun_, 1)) / CLOCKS_PER_SEC;
  const auto ticks = static_cast<double>(tick_time_.count());
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  report.facts["cpu_per_game_s"] = rounded(cpu_seconds * sim::ticks_per_second / ticks, 6);
  report.facts["ticks_per_cpu_s"] = std::llround(ticks / cpu_seconds);
  report.add_times("tick_ms", tick_time_);
  report.facts["longest_tick_ms"] = in_milliseconds(tick_time_.percentile(100));
  report.facts["peak_memory_mb"] = usage.ru_maxrss / 1024;
}

}  // namespace muster::cli

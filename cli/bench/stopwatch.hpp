#pragma once

#include <chrono>
#include <ctime>

#include "cli/report.hpp"
#include "cli/terminal.hpp"

namespace muster::cli {

// Times the ticks of one run, from after its set-up.
class Stopwatch {
 public:
  Duration time_tick(auto step) {
    const Instant begun = read_clock();
    step();
    const Duration taken = read_clock() - begun;
    tick_time_.add(taken);
    if (progress_.due()) progress_.show(static_cast<Tick>(tick_time_.count()));
    return taken;
  }

  void add_to(Report& report) const;

 private:
  std::clock_t begun_ = std::clock();
  Histogram tick_time_;
  ProgressLine progress_;
};

inline double in_milliseconds(Duration time) {
  return std::chrono::duration<double, std::milli>(std::chrono::floor<std::chrono::microseconds>(time))
      .count();
}

}  // namespace muster::cli

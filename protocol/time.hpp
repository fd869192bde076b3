#pragma once

#include <chrono>

namespace muster {

using Duration = std::chrono::microseconds;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;

inline constexpr Instant never = Instant::max();

// For adapters only: state machines are told the time.
inline Instant read_clock() {
  return std::chrono::time_point_cast<Duration>(std::chrono::steady_clock::now());
}

inline double in_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace muster

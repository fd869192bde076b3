#pragma once

#include <chrono>
#include <ctime>
#include <optional>

namespace muster::ai::brain {

inline std::chrono::nanoseconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds{now.tv_sec} + std::chrono::nanoseconds{now.tv_nsec};
}

// Times one run on the processor. That clock costs a system call, so the cheap wall clock, which is never
// behind it, says when it is worth reading. The usual run ends within the grace and never reads it.
class Watchdog {
 public:
  void start(std::chrono::nanoseconds limit) {
    limit_ = limit;
    began_.reset();
    next_look_ = Wall::now() + grace;
  }

  bool expired() {
    const Wall::time_point now = Wall::now();
    if (now < next_look_) return false;
    if (!began_) began_ = thread_time();
    const std::chrono::nanoseconds left = limit_ - used();
    next_look_ = now + left;
    return left.count() <= 0;
  }

  std::chrono::nanoseconds used() const {
    return began_ ? thread_time() - *began_ : std::chrono::nanoseconds{};
  }

 private:
  using Wall = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds grace{10};

  std::chrono::nanoseconds limit_{};
  std::optional<std::chrono::nanoseconds> began_;
  Wall::time_point next_look_;
};

}  // namespace muster::ai::brain

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "protocol/time.hpp"

namespace muster::server {

// Notices a server that is short of CPU or of bandwidth, so that it takes on no more.
class LoadGauge {
 public:
  static constexpr Duration tick_window = std::chrono::seconds(10);
  // Fewer ticks in a window are a few matches', and one heavy match does not make a server full.
  static constexpr std::uint64_t least_ticks_judged = 1500;
  static constexpr std::uint64_t late_percent_when_full = 5;
  // A snapshot or a download may be over the cap for less than this without harm to anybody.
  static constexpr int samples_over_the_cap = 3;
  static constexpr std::uint64_t percent_of_the_cap_to_aim_at = 90;
  static constexpr Duration shortage_lasts = std::chrono::seconds(10);

  // Both count from the server's start.
  void note_ticks(Instant now, std::uint64_t ticks, std::uint64_t late_ticks);
  // About once a second. Returns the percentage of watchers to shed.
  std::uint64_t note_bytes(Instant now, std::uint64_t bytes_sent, std::optional<std::uint64_t> cap_per_s);

  bool short_of_cpu(Instant now) const { return now < short_of_cpu_until_; }
  bool short_of_bandwidth(Instant now) const { return now < short_of_bandwidth_until_; }

 private:
  Instant window_began_{};
  std::uint64_t ticks_ = 0;
  std::uint64_t late_ticks_ = 0;
  Instant short_of_cpu_until_{};

  std::optional<Instant> sampled_at_;
  std::uint64_t bytes_sent_ = 0;
  int samples_over_ = 0;
  Instant short_of_bandwidth_until_{};
};

}  // namespace muster::server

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
  // Of all the ticks in a window. Less is a few matches', and one heavy match does not make a server full.
  static constexpr Duration least_time_judged = std::chrono::seconds(49);
  static constexpr int late_percent_when_full = 5;
  // A snapshot or a download may be over the cap for less than this without harm to anybody.
  static constexpr int samples_over_the_cap = 3;
  static constexpr std::uint64_t percent_of_the_cap_to_aim_at = 90;
  static constexpr Duration shortage_lasts = std::chrono::seconds(10);

  // Each weighs as much as it is long, so that games with short ticks do not outweigh the others.
  void note_tick(Duration length, bool late);
  void judge_ticks(Instant now);
  // About once a second. Returns the percentage of watchers to shed.
  std::uint64_t note_bytes(Instant now, std::uint64_t bytes_sent, std::optional<std::uint64_t> cap_per_s);

  bool short_of_cpu(Instant now) const { return now < short_of_cpu_until_; }
  bool short_of_bandwidth(Instant now) const { return now < short_of_bandwidth_until_; }

 private:
  Instant window_began_{};
  Duration ticked_{};
  Duration ticked_late_{};
  Instant short_of_cpu_until_{};

  std::optional<Instant> sampled_at_;
  std::uint64_t bytes_sent_ = 0;
  int samples_over_ = 0;
  Instant short_of_bandwidth_until_{};
};

}  // namespace muster::server

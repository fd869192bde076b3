#include "server/load_gauge.hpp"

#include <utility>

namespace muster::server {

void LoadGauge::note_tick(Duration length, bool late) {
  ticked_ += length;
  if (late) ticked_late_ += length;
}

void LoadGauge::judge_ticks(Instant now) {
  if (now - window_began_ < tick_window) return;
  window_began_ = now;
  const Duration all = std::exchange(ticked_, {});
  const Duration late = std::exchange(ticked_late_, {});
  const bool full = all >= least_time_judged && late * 100 >= all * late_percent_when_full;
  short_of_cpu_until_ = full ? now + 2 * tick_window : now;
}

std::uint64_t LoadGauge::note_bytes(Instant now, std::uint64_t bytes_sent,
                                    std::optional<std::uint64_t> cap_per_s) {
  const std::uint64_t bytes = bytes_sent - std::exchange(bytes_sent_, bytes_sent);
  const std::optional<Instant> since = std::exchange(sampled_at_, now);
  if (!cap_per_s || !since || now <= *since) return 0;
  const auto rate = static_cast<std::uint64_t>(static_cast<double>(bytes) / in_seconds(now - *since));
  const std::uint64_t aim = *cap_per_s * percent_of_the_cap_to_aim_at / 100;
  samples_over_ = rate > *cap_per_s ? samples_over_ + 1 : 0;
  // Those who were shed are kept out until there is room again.
  if (rate > aim && short_of_bandwidth(now)) short_of_bandwidth_until_ = now + shortage_lasts;
  if (samples_over_ < samples_over_the_cap) return 0;
  samples_over_ = 0;
  short_of_bandwidth_until_ = now + shortage_lasts;
  return 100 - aim * 100 / rate;
}

}  // namespace muster::server

#include "client-lib/fault_injector.hpp"

#include <algorithm>
#include <utility>

namespace muster::client {

void FaultInjector::set(const muster_faults& faults, std::uint32_t seed) {
  faults_ = faults;
  std::seed_seq spread{seed};
  random_.seed(spread);
}

bool FaultInjector::idle() const {
  return held_.empty() && faults_.loss_percent == 0 && faults_.delay_ms == 0 && faults_.jitter_ms == 0;
}

Duration FaultInjector::mean_delay() const {
  return Duration{(1000 * faults_.delay_ms) + (500 * faults_.jitter_ms)};
}

void FaultInjector::add(Instant now, HeldPacket packet, Duration round_trip) {
  constexpr Duration least_retry = std::chrono::milliseconds(20);
  constexpr int max_retries = 16;
  const Duration jitter{random_() % ((1000 * faults_.jitter_ms) + 1)};
  Instant due = now + std::chrono::milliseconds(faults_.delay_ms) + jitter;
  if (packet.channel == protocol::Channel::reliable) {
    for (int retry = 0; retry < max_retries && loses(); ++retry) due += std::max(round_trip, least_retry);
    due = last_reliable_ = std::max(due, held_.empty() ? due : last_reliable_);
  } else if (loses()) {
    return;
  }
  held_.emplace(due, std::move(packet));
}

std::optional<HeldPacket> FaultInjector::take_due(Instant now) {
  if (held_.empty() || (held_.begin()->first > now && held_.size() <= max_held)) return std::nullopt;
  return std::move(held_.extract(held_.begin()).mapped());
}

}  // namespace muster::client

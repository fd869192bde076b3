#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <optional>

namespace muster::client {

// The share of a link's latest datagrams that have not come, by the gaps in their counters.
class LossMeter {
 public:
  static constexpr std::uint32_t window = 500;

  void note(std::uint32_t counter) {
    if (!first_) first_ = highest_ = counter;
    if (counter > highest_) {
      seen_ <<= counter - highest_;
      highest_ = counter;
    }
    if (counter >= *first_ && highest_ - counter < window) seen_.set(highest_ - counter);
  }

  std::uint32_t per_mille() const {
    if (!first_) return 0;
    const std::uint32_t sent = std::min(highest_ - *first_, window - 1) + 1;
    return 1000 * (sent - static_cast<std::uint32_t>(seen_.count())) / sent;
  }

 private:
  std::optional<std::uint32_t> first_;
  std::uint32_t highest_ = 0;
  std::bitset<window> seen_;  // Bit n stands for highest_ - n.
};

}  // namespace muster::client

#include "protocol/histogram.hpp"

#include <algorithm>
#include <bit>

namespace muster {

void Histogram::add(Duration sample) {
  constexpr int significant_bits = 8;
  const auto value = static_cast<std::uint64_t>(std::max(sample, Duration{}).count());
  const int dropped_bits = std::max(0, 64 - std::countl_zero(value) - significant_bits);
  const std::uint64_t upper_bound = value | ((std::uint64_t{1} << dropped_bits) - 1);
  ++counts_by_upper_bound_[Duration{static_cast<Duration::rep>(upper_bound)}];
  ++count_;
  sum_ += std::max(sample, Duration{});
}

void Histogram::merge(const Histogram& other) {
  for (const auto& [bound, count] : other.counts_by_upper_bound_) counts_by_upper_bound_[bound] += count;
  count_ += other.count_;
  sum_ += other.sum_;
}

std::uint64_t Histogram::count_up_to(Duration limit) const {
  std::uint64_t seen = 0;
  for (const auto& [bound, count] : counts_by_upper_bound_) {
    if (bound > limit) break;
    seen += count;
  }
  return seen;
}

Duration Histogram::percentile(unsigned percent) const {
  const std::uint64_t rank = (count_ * percent + 99) / 100;
  std::uint64_t seen = 0;
  for (const auto& [bound, count] : counts_by_upper_bound_) {
    seen += count;
    if (seen >= rank) return bound;
  }
  return {};
}

}  // namespace muster

#pragma once

#include <cstdint>
#include <map>

#include "protocol/time.hpp"

namespace muster {

// Percentiles of durations in bounded memory. They err upwards, by under 1%.
class Histogram {
 public:
  void add(Duration sample);
  void merge(const Histogram& other);
  std::uint64_t count() const { return count_; }
  // Errs downwards, by the samples within 1% of the limit.
  std::uint64_t count_up_to(Duration limit) const;
  Duration sum() const { return sum_; }
  // Nearest rank; zero without samples.
  Duration percentile(unsigned percent) const;

 private:
  std::map<Duration, std::uint64_t> counts_by_upper_bound_;
  std::uint64_t count_ = 0;
  Duration sum_{};
};

}  // namespace muster

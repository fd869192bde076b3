#include "protocol/histogram.hpp"

#include <algorithm>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace muster {
namespace {

RC_GTEST_PROP(Histogram, MergedPercentilesErrUpwardsByUnderOnePercent, (std::vector<std::uint32_t> samples)) {
  RC_PRE(!samples.empty());
  Histogram even;
  Histogram odd;
  for (const std::uint32_t sample : samples) (sample % 2 == 0 ? even : odd).add(Duration{sample});
  even.merge(odd);
  std::ranges::sort(samples);
  for (const unsigned percent : {1U, 50U, 99U, 100U}) {
    const std::int64_t exact = samples[(samples.size() * percent - 1) / 100];
    RC_ASSERT(even.percentile(percent).count() >= exact);
    RC_ASSERT(even.percentile(percent).count() <= exact + exact / 100);
  }
}

TEST(Histogram, IsZeroWithoutSamplesAndForNegativeOnes) {
  Histogram histogram;
  EXPECT_EQ(histogram.percentile(50), Duration{});
  histogram.add(Duration{-5});
  EXPECT_EQ(histogram.percentile(50), Duration{});
}

}  // namespace
}  // namespace muster

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <muster.h>

#include "cli/match/options.hpp"

namespace muster::cli {

struct BenchBattleOptions {
  std::uint32_t units = 4000;
  std::uint32_t seconds = 20;
  std::uint64_t seed = 1;
};

struct BenchMarchOptions {
  std::uint32_t units = 5000;
  std::uint32_t seconds = 420;
  std::uint64_t seed = 1;
};

struct BenchSkirmishOptions {
  MatchFlags match;
  std::optional<Tick> ticks;
};

struct BenchMatchesOptions {
  std::uint32_t matches = 200;
  std::uint32_t minutes = 10;
  std::uint32_t seconds = 20;
  muster_feed feed = MUSTER_FEED_LOCKSTEP;
};

struct BenchWatchersOptions {
  std::uint32_t watchers = 2000;
  std::uint32_t seconds = 20;
  muster_feed feed = MUSTER_FEED_LOCKSTEP;
};

struct BenchIdleOptions {
  std::uint32_t seconds = 20;
};

Result<Report> run(const BenchBattleOptions& options);
Result<Report> run(const BenchMarchOptions& options);
Result<Report> run(const BenchSkirmishOptions& options);
Result<Report> run(const BenchMatchesOptions& options);
Result<Report> run(const BenchWatchersOptions& options);
Result<Report> run(const BenchIdleOptions& options);

}  // namespace muster::cli

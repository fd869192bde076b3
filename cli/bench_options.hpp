#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/match_options.hpp"

namespace muster::cli {

struct BenchBattleOptions {
  std::uint32_t units = 4000;
  std::uint32_t seconds = 20;
  std::uint64_t seed = 1;
};

struct BenchSkirmishOptions {
  MatchFlags match;
  std::optional<Tick> ticks;
};

Result<Report> run(const BenchBattleOptions& options);
Result<Report> run(const BenchSkirmishOptions& options);

}  // namespace muster::cli

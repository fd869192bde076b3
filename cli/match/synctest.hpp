#pragma once

#include <optional>
#include <string>

#include "cli/match/options.hpp"

namespace muster::cli {

struct SyncTestOptions {
  static constexpr Tick usual_ticks = 10'000;

  // It names the module.
  MatchFlags match;
  std::optional<Tick> ticks;
  // Gives the launch and the orders, in place of the flags and the computer players.
  std::optional<std::string> replay;
};

Result<Report> run(const SyncTestOptions& options);

}  // namespace muster::cli

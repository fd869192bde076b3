#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/report.hpp"
#include "protocol/ids.hpp"

// What the command line asks of the verbs that play many matches.
namespace muster::cli {

// Matches in one run.
inline constexpr std::uint32_t max_trials = 1'000'000;
inline constexpr std::size_t max_entrants = 64;

struct TrialFlags {
  std::uint32_t seeds = 1;
  Tick ticks = 1;
  std::uint64_t first_seed = 1;
  // Names or paths.
  std::vector<std::string> maps{};
  std::vector<std::string> rules{};
  std::optional<std::uint32_t> jobs{};
  std::optional<std::string> csv{};
  std::string failures_dir = "failures";
  std::string data_dir{};
};

struct SoakOptions {
  TrialFlags trials{.seeds = 1000, .ticks = 20'000};
  std::string shadow = "classic";
  std::uint32_t seats = 2;
};

struct TournamentOptions {
  TrialFlags trials{.seeds = 50, .ticks = 54'000};
  std::vector<std::string> players;
};

Result<Report> run(const SoakOptions& options);
Result<Report> run(const TournamentOptions& options);

}  // namespace muster::cli

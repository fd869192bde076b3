#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/match/options.hpp"

// What the command line asks of missions.
namespace muster::cli {

struct MissionListOptions {
  // A folder that has a missions/.
  std::optional<std::string> folder{};
};

struct MissionCompileOptions {
  MatchFlags match{};
  std::uint32_t players = 1;
};

struct MissionPreviewOptions : MissionCompileOptions {
  std::string output{};
  std::uint32_t size = default_picture_size;
};

Result<Report> run(const MissionListOptions& options);
Result<Report> run(const MissionCompileOptions& options);
Result<Report> run(const MissionPreviewOptions& options);

}  // namespace muster::cli

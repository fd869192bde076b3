#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/report.hpp"

// What the command line asks of campaigns.
namespace muster::cli {

struct CampaignChoice {
  // A name or a file.
  std::string campaign{};
  std::string battle_set{};
};

struct CampaignListOptions {
  std::optional<std::string> folder{};
};

struct CampaignShowOptions {
  CampaignChoice choice{};
};

struct CampaignCheckOptions {
  CampaignChoice choice{};
};

struct CampaignPlayOptions {
  CampaignChoice choice{};
  std::uint64_t seed = 1;
  std::uint32_t players = 1;
  // The autopilot's.
  std::string level = "hard";
  // A campaign may go round in circles.
  std::uint32_t missions = 100;
  // The missions in which the players give no orders.
  std::vector<std::string> idle{};
  // A directory for replays.
  std::optional<std::string> record{};
  bool log = false;
};

Result<Report> run(const CampaignListOptions& options);
Result<Report> run(const CampaignShowOptions& options);
Result<Report> run(const CampaignCheckOptions& options);
Result<Report> run(const CampaignPlayOptions& options);

}  // namespace muster::cli

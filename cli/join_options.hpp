#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/match_options.hpp"
#include "cli/replay_options.hpp"

namespace muster::cli {

struct JoinOptions {
  std::string server;
  std::string data_dir;
  std::optional<std::string> server_key;
  std::string name;
  std::string room;
  bool create = false;
  MatchFlags match;
  bool watch = false;
  muster_feed feed = MUSTER_FEED_LOCKSTEP;
  bool check_rounds = false;
  muster_view view = MUSTER_VIEW_USUAL;
  std::uint32_t view_team = 0;
  std::uint32_t reconnect_s = 120;
  bool ui = false;
  PageFlags page{};
  std::optional<std::string> ai;
  std::optional<Tick> ticks;
};

Result<Report> run(const JoinOptions& options);

}  // namespace muster::cli

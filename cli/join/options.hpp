#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/lobby/browse_options.hpp"
#include "cli/match/options.hpp"
#include "cli/page/options.hpp"

namespace muster::cli {

struct JoinOptions : ServerFlags {
  std::string name;
  std::string room;
  std::string room_password;
  bool create = false;
  MatchFlags match;
  std::string career;
  bool lobby = false;
  std::optional<std::uint32_t> pauses;
  std::optional<std::uint32_t> pause_seconds;
  bool refuse_orders_in_pause = false;
  std::optional<std::uint32_t> sit;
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

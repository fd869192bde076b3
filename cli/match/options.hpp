#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <muster.h>

#include "cli/content/options.hpp"
#include "cli/report.hpp"
#include "protocol/ids.hpp"
#include "server/log.hpp"

namespace muster::cli {

struct SeatFlag {
  // With a brain's options.
  std::string player;
  // In `loopback`, the computer player that gives this human seat's orders from a client.
  std::optional<std::string> peer{};
  std::optional<std::uint32_t> team{};
  std::optional<std::uint32_t> start{};
  std::optional<std::uint32_t> colour{};
  // For a module's game.
  std::string data{};
};

struct ModuleFlags {
  // With one, the match is of its game and not of Frontline.
  std::optional<std::string> file{};
  std::string settings{};
  std::optional<std::string> settings_file{};
};

struct MatchFlags {
  std::string map;
  std::string rules;
  std::uint64_t seed = 1;
  std::vector<SeatFlag> seats;
  bool enforce_fog = false;
  std::uint32_t watcher_delay_s = 0;
  // Where brains are installed, for a match that this process hosts.
  std::string data_dir{};
  // In place of the map and the rules.
  std::string mission{};
  std::vector<std::pair<std::string, std::string>> options{};
  ModuleFlags module{};
};

// A match that this process hosts for itself.
struct MatchOptions {
  MatchFlags match;
  std::optional<Tick> ticks;
  std::optional<std::string> record;
  // The rest is for `match` only.
  PictureFlags pictures{};
  std::optional<std::string> shadow{};
  bool log = false;
};

struct LinkFaults {
  double loss_percent = 0;
  double delay_ms = 0;
  double jitter_ms = 0;
  // Larger UDP payloads are dropped, as a tunnel drops them.
  std::optional<std::uint32_t> max_payload{};
};

struct LoopbackOptions : MatchOptions {
  double speed = 1;
  std::uint32_t watchers = 0;
  muster_feed feed = MUSTER_FEED_LOCKSTEP;  // The players'.
  std::optional<std::string> desync_dir;
  LinkFaults faults;
  std::optional<Tick> corrupt_at;
  server::LogLevel log_level = server::LogLevel::warning;
};

Result<Report> run(const MatchOptions& options);
Result<Report> run(const LoopbackOptions& options);

}  // namespace muster::cli

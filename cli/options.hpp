#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <muster.h>

#include "cli/content_options.hpp"
#include "cli/replay_options.hpp"
#include "protocol/ids.hpp"
#include "protocol/limits.hpp"
#include "server/log.hpp"

// What the command line asks for.
namespace muster::cli {

struct SeatFlag {
  std::string player;
  // In `loopback`, the computer player that gives this human seat's orders from a client.
  std::optional<std::string> peer{};
  std::optional<std::uint32_t> team{};
  std::optional<std::uint32_t> start{};
};

struct MatchFlags {
  std::string map;
  std::string rules;
  std::uint64_t seed = 1;
  std::vector<SeatFlag> seats;
  bool enforce_fog = false;
  std::uint32_t watcher_delay_s = 0;
};

struct ServeOptions {
  std::string program;  // As it was called, for the hints that it prints.
  std::string data_dir;
  std::string bind = "0.0.0.0";
  std::uint16_t port = protocol::default_port;
  bool demo = false;
  double speed = 1;
  std::uint32_t watcher_delay_s = 0;
  std::vector<std::string> casters;
  // For these three, 0 means no limit.
  std::uint32_t stand_in_after_s = 30;
  std::uint32_t keep_replays_days = 0;
  std::uint32_t keep_replays_mb = 10'000;
  bool no_page = false;
  std::optional<std::string> certificate;
  std::optional<std::string> certificate_key;
  std::vector<std::string> origins;
  std::optional<std::string> page_dir;
  server::LogLevel log_level = server::LogLevel::info;
};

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

// A match that this process hosts for itself.
struct MatchOptions {
  MatchFlags match;
  std::optional<Tick> ticks;
  std::optional<std::string> record;
  PictureFlags pictures{};  // For `match` only.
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

struct BenchBattleOptions {
  std::uint32_t units = 4000;
  std::uint32_t seconds = 20;
  std::uint64_t seed = 1;
};

struct BenchSkirmishOptions {
  MatchFlags match;
  std::optional<Tick> ticks;
};

// Help or the version: print it and succeed.
struct ShowText {
  std::string text;
};

struct WrongUsage {
  std::string message;
};

using Request = std::variant<WrongUsage, ShowText, ServeOptions, JoinOptions, MatchOptions, LoopbackOptions,
                             ReplayInfoOptions, ReplayVerifyOptions, ReplayWatchOptions, ReplayDiffOptions,
                             ReplayExportOptions, ContentCheckOptions, MapGenerateOptions, MapPreviewOptions,
                             BenchBattleOptions, BenchSkirmishOptions>;

struct Invocation {
  Request request;
  bool json = false;
};

Invocation parse_command_line(int argc, const char* const* argv);

}  // namespace muster::cli

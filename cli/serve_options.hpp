#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/report.hpp"
#include "protocol/limits.hpp"
#include "server/log.hpp"

namespace muster::cli {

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

Result<Report> run(const ServeOptions& options);

}  // namespace muster::cli

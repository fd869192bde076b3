#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "cli/report.hpp"
#include "cli/serve/settings.hpp"

namespace muster::cli {

struct AdminOptions {
  // Only for finding the data directory.
  hosting::Sources sources;
  // As the admin socket takes it.
  Json request = Json::object();
  // For the end of a drain.
  bool wait = false;
  // For an exported career.
  std::string file;
  bool json = false;
};

// Such as "90s", "30m", "12h", "7d" or "2w".
Result<std::chrono::seconds> parse_ban_length(std::string_view text);

Result<Report> run(const AdminOptions& options);

}  // namespace muster::cli

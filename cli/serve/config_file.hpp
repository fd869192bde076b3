#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "cli/serve/settings.hpp"
#include "games/frontline/content/faults.hpp"
#include "server/context.hpp"

namespace muster::cli::hosting {

using frontline::Fault;
using frontline::Faults;

// Where something was written: a file, with its line and key, or else a variable or a flag.
struct Place {
  std::string source;
  int line = 0;
  std::string key{};

  Fault fault(std::string message) const { return {source, line, key, std::move(message)}; }
};

struct Written {
  Words words;
  Place place;
};

struct WrittenRoom {
  server::RoomPlan plan;
  Place place;
};

struct ConfigFile {
  // By key. Each has its setting's shape, and a path no longer depends on the file's directory.
  std::map<std::string, Written> values;
  std::vector<WrittenRoom> rooms;
};

// Leaves out what is at fault.
ConfigFile read_config_file(const std::filesystem::path& path, Faults& faults);

}  // namespace muster::cli::hosting

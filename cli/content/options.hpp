#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/report.hpp"
#include "games/frontline/maps/generator.hpp"
#include "protocol/ids.hpp"

namespace muster::frontline {
struct ContentCheck;
}

// What the command line asks of maps, rulesets and pictures.
namespace muster::cli {

inline constexpr std::uint32_t default_picture_size = 1024;

struct PictureFlags {
  std::optional<std::string> directory;
  Tick every = 1800;
  std::uint32_t size = default_picture_size;
};

struct ContentCheckOptions {
  std::vector<std::string> paths;
  std::string rules = "standard";
};

struct MapGenerateOptions {
  frontline::MapRecipe recipe;
  std::string output;
};

struct MapPreviewOptions {
  std::string map;
  std::string rules = "standard";
  std::string output;
  std::uint32_t size = default_picture_size;
};

Report report_of(const frontline::ContentCheck& check);

Result<Report> run(const ContentCheckOptions& options);
Result<Report> run(const MapGenerateOptions& options);
Result<Report> run(const MapPreviewOptions& options);

}  // namespace muster::cli

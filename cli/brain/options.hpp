#pragma once

#include <optional>
#include <string>

#include "cli/match/options.hpp"
#include "cli/report.hpp"

// A `package` is a folder, a .oabrain file, or the id of a brain that is built in or installed.
namespace muster::cli {

struct BrainNewOptions {
  std::string directory;
  std::optional<std::string> id;
  std::string from = "starter";
  std::string data_dir;
};

struct BrainPackOptions {
  std::string package = ".";
  std::optional<std::string> output;
  std::string data_dir;
};

struct BrainInstallOptions {
  std::string package = ".";
  std::string data_dir;
};

struct BrainListOptions {
  std::string data_dir;
};

// A package in a headless duel.
struct BrainDuel {
  std::string package = ".";
  MatchFlags match;  // Without seats.
  std::optional<std::string> level;
  std::string opponent = "builtin:hard";
  std::optional<Tick> ticks;
};

struct BrainCheckOptions : BrainDuel {};
struct BrainProfileOptions : BrainDuel {};

Result<Report> run(const BrainNewOptions& options);
Result<Report> run(const BrainPackOptions& options);
Result<Report> run(const BrainInstallOptions& options);
Result<Report> run(const BrainListOptions& options);
Result<Report> run(const BrainCheckOptions& options);
Result<Report> run(const BrainProfileOptions& options);

}  // namespace muster::cli

#pragma once

#include <optional>
#include <string>

#include "cli/page/options.hpp"
#include "cli/report.hpp"
#include "protocol/ids.hpp"

// What the command line asks of the replay verbs.
namespace muster::cli {

struct ReplayInfoOptions {
  std::string file;
  std::optional<Tick> at_tick;
};

struct ReplayVerifyOptions {
  std::string file;
  Tick from_tick = 0;
  std::optional<Tick> to_tick;
  std::optional<std::string> module{};
};

struct ReplayWatchOptions {
  std::string file;
  PageFlags page;
};

struct ReplayDiffOptions {
  std::string file;
  // Without it, the file is a desync report.
  std::optional<std::string> other_file;
  std::optional<std::string> module{};
};

enum class ExportTable { orders, events, statistics, units, log, checksums };
enum class ExportFormat { json, csv };

struct ReplayExportOptions {
  std::string file;
  std::optional<ExportTable> table;
  std::optional<ExportFormat> format;
  std::optional<std::string> output;
  std::optional<Tick> at_tick;

  // The one asked for, or else that of the output's extension.
  ExportFormat chosen_format() const;
};

Result<Report> run(const ReplayInfoOptions& options);
Result<Report> run(const ReplayVerifyOptions& options);
Result<Report> run(const ReplayWatchOptions& options);
Result<Report> run(const ReplayDiffOptions& options);
Result<Report> run(const ReplayExportOptions& options);

}  // namespace muster::cli

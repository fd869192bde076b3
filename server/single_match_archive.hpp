#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "replay/disk.hpp"
#include "server/archive.hpp"
#include "server/log.hpp"

namespace muster::server {

// For a process that hosts one match for itself: a replay where its user asked, and nothing to resume. The
// disk must have done all its work before the results are read, and before this is destroyed.
class SingleMatchArchive final : public Archive {
 public:
  // The file may be null.
  SingleMatchArchive(std::unique_ptr<replay::Sink> file,
                     std::optional<std::filesystem::path> report_directory, replay::Disk& disk, Log& log)
      : file_(std::move(file)), report_directory_(std::move(report_directory)), disk_(disk), log_(log) {}

  Recording begin_replay(v1::ReplayHeader& header) override;
  void save_report(v1::DesyncReport report) override;

  // Why the replay is not whole, if it is not.
  const std::optional<Error>& failure() const { return failure_; }
  const std::vector<v1::DesyncReport>& reports() const { return reports_; }

 private:
  std::unique_ptr<replay::Sink> file_;
  std::optional<std::filesystem::path> report_directory_;
  replay::Disk& disk_;
  Log& log_;
  std::optional<Error> failure_;
  std::vector<v1::DesyncReport> reports_;
};

}  // namespace muster::server

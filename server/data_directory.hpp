#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "replay/disk.hpp"
#include "replay/retention.hpp"
#include "server/archive.hpp"
#include "server/log.hpp"

namespace muster::server {

// The archive of `muster serve`: replays/, desyncs/, and in running/ a sidecar for each unfinished match.
// The disk must have done all its work before this is destroyed.
class DataDirectory final : public Archive {
 public:
  static constexpr std::uint32_t sidecar_version = 1;

  DataDirectory(std::filesystem::path root, replay::Retention retention, replay::Disk& disk, Log& log)
      : root_(std::move(root)), retention_(retention), disk_(disk), log_(log) {}

  // Reads the files at once. Call it before any match begins, and before prune().
  std::vector<Unfinished> find_unfinished();
  void prune();
  // From the next pruning on.
  void set_retention(replay::Retention retention);
  // For a room that plays for ever, whose replays would otherwise crowd out all the others.
  void keep_latest(std::string_view room, std::size_t count);
  // How often a replay or a sidecar has begun to fail.
  std::uint64_t disk_errors() const { return disk_errors_; }

  Recording begin_replay(v1::ReplayHeader& header) override;
  void save_report(v1::DesyncReport report) override;
  std::filesystem::path replay_folder() const override { return root_ / "replays"; }
  bool resumes() const override { return true; }
  std::unique_ptr<replay::Sink> continue_replay(const Unfinished& match) override;
  void close_unplayable(const Unfinished& match) override;
  void save_sidecar(const v1::Sidecar& sidecar) override;
  void set_aside(const v1::Sidecar& sidecar) override;
  void release(const v1::Sidecar& sidecar) override;

 private:
  std::filesystem::path replay_path(const std::string& file_name) const {
    return root_ / "replays" / file_name;
  }
  std::filesystem::path sidecar_path(const v1::Sidecar& sidecar) const;
  Result<Unfinished> read_unfinished(const v1::Sidecar& sidecar) const;
  replay::Disk::OnChange tell_operator(std::string room);
  std::set<std::filesystem::path> spared_replays();
  void mark_in_use(const std::string& file_name, bool in_use);

  std::filesystem::path root_;
  replay::Retention retention_;  // The disk's thread alone touches it.
  replay::Disk& disk_;
  Log& log_;
  bool sidecars_failing_ = false;  // The disk's thread alone touches it.
  std::atomic<std::uint64_t> disk_errors_ = 0;
  std::mutex mutex_;
  std::set<std::filesystem::path> replays_in_use_;
};

// Gives a header the present time and this release's name.
void stamp(v1::ReplayHeader& header);
// Saves the report in the directory, and logs where.
void save_report_in(const std::filesystem::path& directory, const v1::DesyncReport& report, Log& log);

}  // namespace muster::server

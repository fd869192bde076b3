#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "cli/report.hpp"
#include "protocol/result.hpp"
#include "protocol/time.hpp"

namespace muster::cli {

// A new directory under TMPDIR, removed with the object.
class BenchDirectory {
 public:
  BenchDirectory();
  BenchDirectory(const BenchDirectory&) = delete;
  BenchDirectory& operator=(const BenchDirectory&) = delete;
  ~BenchDirectory();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// What a server has used and done since it started.
struct ServerSample {
  Instant at;
  Duration cpu{};
  double memory_mb = 0;
  double peak_memory_mb = 0;
  double ticks = 0;
  double late_ticks = 0;
  double running_matches = 0;
};

// The server's figures for the time between two samples.
Json usage_between(const ServerSample& first, const ServerSample& last);

// This very program, as `muster serve` on a free port of loopback, so that its cost is apart from the load's.
// It is killed with the object, or with this process.
class ServerProcess {
 public:
  static Result<std::unique_ptr<ServerProcess>> start(const std::filesystem::path& data_dir);
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  ~ServerProcess();

  const std::string& address() const { return address_; }
  // The kernel's figures only, which cost the server nothing.
  Result<ServerSample> sample_process() const;
  // With the server's own counts.
  Result<ServerSample> sample() const;

 private:
  ServerProcess(std::filesystem::path data_dir, pid_t id) : data_dir_(std::move(data_dir)), id_(id) {}

  Result<> await_ready_line();
  tl::unexpected<Error> has_died() const;

  std::filesystem::path data_dir_;
  pid_t id_;
  std::string address_;
};

}  // namespace muster::cli

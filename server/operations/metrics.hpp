#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "protocol/v1/lobby.pb.h"
#include "server/service/service.hpp"

namespace muster::operations {

struct Headcount {
  std::size_t players = 0;
  std::size_t watchers = 0;
  // In no room.
  std::size_t lobby = 0;
};

// Such as "running".
std::string phase_name(v1::Phase phase);

// A copy of what the network thread knows, which another thread may take its time over.
struct Readings {
  static Readings of(const server::Service& service);

  v1::ServerInfo info;
  std::vector<v1::RoomSummary> rooms;
  Headcount clients;
  bool draining = false;
  server::Statistics statistics;
  protocol::enet::Traffic udp;
  web::HttpTraffic tcp;

  // The service does not know these.
  std::size_t max_rooms = 0;
  std::uint64_t disk_errors = 0;
  bool database_failing = false;
  std::uint64_t database_dropped_writes = 0;
  bool last_reload_succeeded = true;
  std::optional<std::chrono::sys_seconds> certificate_expiry{};
};

// Writes Prometheus's text format. It waits for the disk, and is for one thread at a time.
class MetricsWriter {
 public:
  static constexpr const char* content_type = "text/plain; version=0.0.4; charset=utf-8";

  explicit MetricsWriter(std::filesystem::path data_dir) : data_dir_(std::move(data_dir)) {}

  std::string write(const Readings& readings);

 private:
  std::uint64_t replay_bytes();

  std::filesystem::path data_dir_;
  std::chrono::system_clock::time_point started_at_ = std::chrono::system_clock::now();
  std::uint64_t replay_bytes_ = 0;
  Instant replays_stale_at_{};
};

}  // namespace muster::operations

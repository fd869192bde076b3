#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/identity.hpp"
#include "replay/retention.hpp"
#include "server/context.hpp"
#include "server/service/console_log.hpp"
#include "server/web/http_server.hpp"

namespace muster::cli::hosting {

// In the data directory.
inline constexpr const char* lock_name = "server.lock";
inline constexpr const char* database_name = "muster.db";

// The settings of `muster serve`. settings.cpp has the meaning and the default of each.
struct Config {
  std::string name;
  std::string password;
  std::string password_file;
  std::string data_dir;
  std::string bind;
  std::uint16_t port = 0;
  bool query = false;
  bool demo = false;
  double speed = 0;

  std::optional<std::vector<protocol::Fingerprint>> creators;
  std::vector<protocol::Fingerprint> referees;
  std::vector<protocol::Fingerprint> casters;

  std::uint32_t watcher_delay = 0;
  std::uint32_t stand_in_after = 0;
  std::uint32_t loading_time = 0;
  std::uint32_t max_time_empty = 0;

  std::optional<std::vector<std::string>> relay_games;
  std::uint32_t max_relay_log_mb = 0;
  std::vector<std::string> modules;

  std::uint32_t max_rooms = 0;
  std::uint32_t max_rooms_per_address = 0;
  std::uint32_t max_watchers_per_room = 0;
  std::uint32_t max_careers = 0;
  std::uint32_t max_careers_per_key = 0;
  std::uint32_t max_clients = 0;
  std::uint32_t max_clients_per_address = 0;
  std::uint32_t max_page_connections = 0;
  std::uint32_t max_page_connections_per_address = 0;
  std::uint32_t handshakes_per_s = 0;
  std::uint32_t chat_per_s = 0;
  std::uint32_t chat_burst = 0;
  std::uint32_t orders_per_tick = 0;
  std::uint32_t order_bytes_per_tick = 0;
  double max_bandwidth_mbit = 0;

  bool page = false;
  std::string certificate;
  std::string certificate_key;
  std::vector<std::string> origins;
  std::vector<std::string> trusted_proxies;
  std::string page_dir;

  std::uint32_t keep_replays_days = 0;
  std::uint32_t keep_replays_mb = 0;

  std::optional<std::uint16_t> metrics_port;
  std::string metrics_bind;
  server::LogLevel log_level = server::LogLevel::info;
  server::LogFormat log_format = server::LogFormat::logfmt;
  bool agones = false;
  std::string agones_counter;

  std::vector<server::RoomPlan> rooms;

  // Without an archive or a registry.
  server::ServerOptions server_options() const;
  web::HttpOptions http_options() const;
  replay::Retention retention() const;
};

}  // namespace muster::cli::hosting

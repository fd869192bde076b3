#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <muster.h>

#include "cli/report.hpp"

namespace muster::cli {

// How to reach a server, and as whom.
struct ServerFlags {
  std::string server;
  std::string data_dir;
  std::optional<std::string> server_key;
  std::string server_password;

  // It points into these flags.
  muster_config config() const {
    muster_config filled{};
    filled.server = server.c_str();
    filled.data_dir = data_dir.c_str();
    filled.server_key = server_key ? server_key->c_str() : nullptr;
    filled.server_password = server_password.c_str();
    return filled;
  }
};

struct RoomsOptions : ServerFlags {
  bool json = false;
};

struct ServersOptions {
  std::vector<std::string> hosts;  // None for the LAN.
  std::uint16_t port = 0;
  bool broadcast = false;
  std::uint32_t wait_ms = 1000;
  bool json = false;
};

struct KeyOptions {
  std::string data_dir;
  bool json = false;
};

Result<Report> run(const RoomsOptions& options);
Result<Report> run(const ServersOptions& options);
Result<Report> run(const KeyOptions& options);

}  // namespace muster::cli

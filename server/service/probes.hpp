#pragma once

#include <string_view>

#include "server/server.hpp"
#include "server/web/site.hpp"

// The routes that a supervisor or a load balancer polls. Only the network thread answers them, so one that
// hangs fails both.
namespace muster::server {

inline std::string_view state_of(const Server& server) {
  if (server.stopping()) return "stopping";
  if (server.drained()) return "drained";
  return server.draining() ? "draining" : "serving";
}

inline bool is_probe(std::string_view path) {
  return path == "/healthz" || path == "/readyz";
}

inline web::Response answer_probe(std::string_view path, const Server& server) {
  const bool good = path == "/healthz" || !(server.stopping() || server.draining());
  return {good ? 200U : 503U, "text/plain", fmt::format("{}\n", state_of(server))};
}

}  // namespace muster::server

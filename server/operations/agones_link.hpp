#pragma once

#include <cstdint>
#include <functional>

#include "server/operations/agones_lifecycle.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace muster::operations {

// Carries a lifecycle's calls to the sidecar on loopback, and never blocks. Destroy it once the io_context
// has stopped.
class AgonesLink {
 public:
  AgonesLink(boost::asio::io_context& io, std::uint16_t port, AgonesLifecycle lifecycle,
             std::function<Occupancy()> occupancy)
      : io_(io), port_(port), lifecycle_(std::move(lifecycle)), occupancy_(std::move(occupancy)) {}

  // Call it about once a second, on the network thread: health then means that this thread is alive.
  void poll();
  AgonesLifecycle& lifecycle() { return lifecycle_; }

 private:
  boost::asio::io_context& io_;
  std::uint16_t port_;
  AgonesLifecycle lifecycle_;
  std::function<Occupancy()> occupancy_;
  bool calling_ = false;
};

}  // namespace muster::operations

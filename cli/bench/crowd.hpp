#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include <muster.h>

#include "client-lib/client.hpp"
#include "protocol/game.hpp"
#include "protocol/result.hpp"

namespace muster::cli {

// Watchers on one thread. Each is the client library on a socket of its own, polled once a tick as a game
// would, but nothing is simulated: the server cannot tell.
class Crowd {
 public:
  struct Tally {
    // Those that have loaded a snapshot.
    std::size_t following = 0;
    // That watchers have been brought forward by frames or updates, summed.
    std::uint64_t ticks = 0;
    // Snapshots after a watcher's first, for falling behind or losing its link.
    std::uint64_t interruptions = 0;
    std::optional<Error> failure{};
  };

  // One watcher joins each entry's room.
  Crowd(std::string server, std::vector<std::string> rooms, muster_feed feed, const protocol::Game& game);

  Tally tally() const;

 private:
  struct Watcher {
    std::unique_ptr<client::Client> link;
    std::optional<Tick> tick{};
  };

  Result<> run(const std::stop_token& stop);
  Result<> admit_next();
  Result<> drain(Watcher& watcher);

  std::string server_;
  std::vector<std::string> rooms_;
  muster_feed feed_;
  const protocol::Game& game_;
  std::vector<Watcher> watchers_;
  client::HeldEvent held_;
  mutable std::mutex mutex_;
  Tally tally_;
  std::jthread thread_;
};

}  // namespace muster::cli

#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include <muster.h>

#include "protocol/game.hpp"
#include "protocol/histogram.hpp"
#include "protocol/result.hpp"

namespace muster::cli {

// A whole client that plays a seat of a duel, on a thread of its own. The computer player gives its orders
// too seldom for a 99th percentile, and always just after a frame; so it also gives an order that changes
// nothing at random moments, and times those.
class Duellist {
 public:
  struct Tally {
    bool joined = false;
    bool playing = false;
    Histogram order_delay{};
    std::optional<Error> failure{};
  };

  // Seat 0 makes the room, so it must have joined before seat 1 is made.
  Duellist(std::string server, std::string room, Seat seat, const protocol::Game& game);

  Tally tally() const;
  void forget_delays();

 private:
  struct Probe {
    OrderSequence sequence;
    Instant submitted;
  };

  Result<> play(const std::stop_token& stop);
  void observe(const muster_event& event);

  std::string server_;
  std::string room_;
  Seat seat_;
  const protocol::Game& game_;
  std::deque<Probe> probes_;
  mutable std::mutex mutex_;
  Tally tally_;
  std::jthread thread_;
};

}  // namespace muster::cli

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "protocol/game.hpp"
#include "protocol/histogram.hpp"
#include "protocol/time.hpp"
#include "server/log.hpp"
#include "server/match.hpp"

// What the server and its rooms are given, and what they count.
namespace muster::server {

// Runs a match's work away from the network thread.
class Workers {
 public:
  virtual ~Workers() = default;
  // `done` is called afterwards, on the network thread, and never from inside this call.
  virtual void run(std::function<void()> job, std::function<void(Instant)> done) = 0;
};

struct ServerOptions {
  // Game seconds to a real one.
  double speed = 1;
  std::size_t max_rooms = 256;
  // Called on a worker, with the room's name in the header. Without it nothing is recorded.
  Recorder recorder{};
};

struct Statistics {
  std::uint64_t matches = 0;
  std::uint64_t ticks = 0;
  // Not done by the time that the next was due.
  std::uint64_t late_ticks = 0;
  Histogram tick_time;
  std::uint64_t orders_refused = 0;
  std::uint64_t desyncs = 0;
  std::uint64_t repairs = 0;
  std::uint64_t content_files_sent = 0;
  std::uint64_t packets_forged = 0;
  std::uint64_t packets_replayed = 0;
};

struct Context {
  ServerOptions options;
  const protocol::Game& game;
  Workers& workers;
  Log& log;
  Statistics statistics{};
};

// A room that the operator opens, rather than a client.
struct RoomPlan {
  std::string name;
  v1::MatchSettings settings;
  std::optional<Tick> tick_limit{};
  // For network tests, whose watchers should see the match from tick 0.
  std::size_t awaited_watchers = 0;
  // Plays on with nobody there.
  bool standing = false;
  std::function<void(Instant, const SealedFrame& last)> on_ended{};
};

}  // namespace muster::server

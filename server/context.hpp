#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lobby/registry.hpp"
#include "protocol/game.hpp"
#include "protocol/histogram.hpp"
#include "protocol/identity.hpp"
#include "protocol/time.hpp"
#include "protocol/token_bucket.hpp"
#include "server/archive.hpp"
#include "server/load_gauge.hpp"
#include "server/log.hpp"
#include "server/match.hpp"
#include "server/order_queue.hpp"

// What the server and its rooms are given, and what they count.
namespace muster::server {

class CareerDesk;

// Runs a match's work away from the network thread.
class Workers {
 public:
  virtual ~Workers() = default;
  // `done` is called afterwards, on the network thread, and never from inside this call.
  virtual void run(std::function<void()> job, std::function<void(Instant)> done) = 0;

  // Hands what the job returns to `done`.
  template <class Job, class Done>
  void compute(Job job, Done done) {
    auto outcome = std::make_shared<std::optional<decltype(job())>>();
    run([outcome, job = std::move(job)]() mutable { outcome->emplace(job()); },
        [outcome, done = std::move(done)](Instant now) { done(now, std::move(**outcome)); });
  }
};

struct ServerOptions {
  // For server browsers.
  std::string name = "Muster";
  // Empty for none.
  std::string password{};
  // Game seconds to a real one.
  double speed = 1;
  std::size_t max_rooms = 256;
  // That one address has made, and that are not over.
  std::size_t max_rooms_per_address = 256;
  std::size_t max_watchers_per_room = 4000;
  std::size_t max_careers = 2000;
  // That a key has begun or joined.
  std::size_t max_careers_per_key = 20;
  // Of all that the server sends. Above it, watchers are turned away and then shed; players never are.
  std::optional<std::uint64_t> max_bytes_per_s{};
  // Of one client.
  protocol::Rate chat_rate{.per_second = 1, .burst = 5};
  OrderLimits orders{};
  // The keys that may make rooms, if not everybody may. Referees always may.
  std::optional<std::vector<protocol::Fingerprint>> creators{};
  std::vector<protocol::Fingerprint> referees{};
  // For clients to load a match, after which it starts without them.
  Duration loading_time = std::chrono::seconds(30);
  // How long a match goes on with nobody there.
  Duration max_time_empty = std::chrono::seconds(120);
  // The least that any room has.
  std::uint32_t watcher_delay_s = 0;
  // Keys that watch without delay.
  std::vector<protocol::Fingerprint> casters{};
  // How long a player must be away before a computer holds the seat, if one ever does.
  std::optional<Duration> stand_in_after = std::chrono::seconds(30);
  // Games beside the server's own, by their ids.
  std::vector<std::shared_ptr<const protocol::Game>> modules{};
  // Stands for every other game. Without it, none is relayed.
  std::shared_ptr<const protocol::Game> relay{};
  // The ids of the games that may be relayed, if not all may.
  std::optional<std::vector<std::string>> relayed_games{};
  // Of the frames that a relayed match keeps in memory, packed, for those who join it.
  std::size_t max_relay_log_bytes = 32 * protocol::mib;
  // Without one, nothing is kept.
  Archive* archive = nullptr;
  lobby::Registry* registry = nullptr;
  // Without them, ticks wait for brains.
  protocol::Thinkers* thinkers = nullptr;

  bool resumes() const { return archive != nullptr && archive->resumes(); }
};

struct Statistics {
  std::uint64_t matches = 0;
  std::uint64_t matches_resumed = 0;
  std::uint64_t ticks = 0;
  // Not done by the time that the next was due.
  std::uint64_t late_ticks = 0;
  Histogram tick_time;
  // Of players, sampled once a second.
  Histogram round_trip;
  Duration thinking_time{};
  std::uint64_t brains_stopped = 0;
  std::uint64_t rooms_refused = 0;
  std::uint64_t watchers_shed = 0;
  std::uint64_t orders_refused = 0;
  std::uint64_t desyncs = 0;
  std::uint64_t repairs = 0;
  // In relayed matches: times that the players' checksums split without a majority, and their saves.
  std::uint64_t disputes = 0;
  std::uint64_t saves_kept = 0;
  std::uint64_t saves_dropped = 0;
  std::uint64_t reconnects = 0;
  std::uint64_t content_files_sent = 0;
  std::uint64_t packets_forged = 0;
  std::uint64_t packets_replayed = 0;
};

struct Context {
  ServerOptions options;
  // The server's own. server/games.hpp finds a room's.
  const protocol::Game& game;
  Workers& workers;
  Log& log;
  Statistics statistics{};
  LoadGauge load{};
  // When the next match may be resumed that is suspected of bringing the server down.
  Instant next_suspects_turn{};
  // Set by the server.
  CareerDesk* careers = nullptr;
};

// What a room is opened with.
struct RoomPlan {
  std::string name;
  v1::MatchSettings settings{};
  v1::RoomOptions options{};
  std::string password{};
  // In place of a seed of 0.
  bool draws_seed = false;
  // For a client's room.
  std::optional<protocol::Fingerprint> creator{};
  std::string creator_address{};
  std::optional<Tick> tick_limit{};
  // For network tests, whose watchers should see the match from tick 0.
  std::size_t awaited_watchers = 0;
  // The operator's: it has no owner, and plays on with nobody there.
  bool standing = false;
  // With null if the match was called off before its last frame.
  std::function<void(Instant, const SealedFrame* last)> on_ended{};
};

}  // namespace muster::server

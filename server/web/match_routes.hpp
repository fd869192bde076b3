#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/game.hpp"
#include "protocol/limits.hpp"
#include "server/web/game_guide.hpp"
#include "server/web/room_listing.hpp"
#include "server/web/site.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace muster::web {

enum class SiteMode { serve, join, replay };

struct RouteLimits {
  // Requests that wait for the files' thread. Past it, the answer is 503.
  std::size_t queued_requests = 64;
  std::size_t cache_bytes = 64 * protocol::mib;
  // A segment whose checkpoint has a larger state comes from the track.
  std::size_t simulated_state_bytes = protocol::mib;
  std::size_t listed_replays = 200;
};

struct RouteOptions {
  SiteMode mode = SiteMode::serve;
  // Every room, from its making until its watchers have seen its end: a replay that is in none is public.
  // With `join`, the one match once its launch is known. Called on the server's thread.
  std::function<std::vector<RoomListing>()> rooms = [] { return std::vector<RoomListing>{}; };
  // A directory of replays, or one file.
  std::optional<std::filesystem::path> replays{};
  RouteLimits limits{};
};

// Answers every route under /api/ but the socket. Files and simulation wait on a thread of its own.
class MatchRoutes {
 public:
  // It must not outlive the last three.
  MatchRoutes(RouteOptions options, const protocol::Game& game, const GameGuide& guide,
              boost::asio::io_context& io);
  // Requests that still wait are never answered.
  ~MatchRoutes();

  // As Site::get().
  void get(const Request& request, Respond respond);
  // After the game's maps or rules have changed.
  void forget_content();

 private:
  class Router;
  std::shared_ptr<Router> router_;
};

}  // namespace muster::web

#pragma once

#include <atomic>
#include <list>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/web/answer_cache.hpp"
#include "server/web/match_json.hpp"
#include "server/web/match_routes.hpp"
#include "server/web/timeline.hpp"

namespace muster::web {

// A match that a request names, with its room as it was then, if it has one.
struct AskedMatch {
  std::string id;
  std::optional<RoomListing> room;

  bool is_over() const { return !room || room->over; }
};

// The answers that need files or long work. For one thread at a time.
class ReplayDesk {
 public:
  ReplayDesk(const RouteOptions& options, const protocol::Game& game, const GameGuide& guide);

  // Unlike the rest, from any thread.
  void forget_content() { content_changed_ = true; }

  Response content();
  // With a seat at each of its starts.
  Response map_scenery(const std::string& name);
  std::optional<std::string> newest_id();
  // A MATCH for each of the newest replays but those.
  std::vector<Json> replays(const std::set<std::string>& unfinished);

  // Of a match that is over.
  Response summary(const AskedMatch& match);
  Response scenery(const AskedMatch& match);
  Response briefing(const AskedMatch& match);
  Response segment(const AskedMatch& match, Tick tick, protocol::Viewpoint viewpoint);
  Response timeline(const AskedMatch& match);
  Response log(const AskedMatch& match);
  Response download(const AskedMatch& match);

 private:
  struct Opened {
    replay::Reader reader;
    Tick last_shown;
    // Changes whenever more may be shown.
    std::string extent;
  };

  // Why the page cannot draw the match, if it is of another game.
  std::optional<Response> foreign_game(const AskedMatch& match);
  tl::expected<Opened, Response> open(const AskedMatch& match);
  Timeline& timeline_of(const std::string& id);

  RouteLimits limits_;
  const protocol::Game& game_;
  const GameGuide& guide_;
  ReplayShelf shelf_;
  AnswerCache cache_;
  std::atomic<bool> content_changed_ = false;
  // The one that was used last is first.
  std::list<std::pair<std::string, Timeline>> timelines_;
};

}  // namespace muster::web

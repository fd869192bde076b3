#include "server/web/match_routes.hpp"

#include <algorithm>
#include <exception>

#include "protocol/text.hpp"
#include "server/web/replay_desk.hpp"
#include "server/web/request_target.hpp"
#include "server/web/responses.hpp"
#include "server/web/worker.hpp"

namespace muster::web {
namespace {

Response no_route() {
  return failure(Status::not_found, "there is no such route");
}

Response too_busy() {
  return failure(Status::unavailable, "the server is busy with other replays; try again shortly");
}

Response site_response(std::string_view mode, const std::optional<std::string>& match_id) {
  return json_response(
      {{"mode", mode}, {"release", MUSTER_VERSION}, {"match_id", match_id ? Json(*match_id) : Json()}});
}

std::string parameter(const Request& request, const std::string& name, const std::string& otherwise) {
  const auto found = request.query.find(name);
  return found == request.query.end() ? otherwise : found->second;
}

std::optional<protocol::Viewpoint> viewpoint_named(std::string_view name) {
  if (name == "all") return protocol::Viewpoint{};
  const auto team = parse_number<std::uint32_t>(name);
  if (!team) return std::nullopt;
  return protocol::Viewpoint{protocol::Viewpoint::Kind::team, *team};
}

}  // namespace

// NOLINTBEGIN(readability-avoid-return-with-void-value): each guard answers and ends the request.
// The desk is touched only by the worker's thread, and the rooms only by the server's.
class MatchRoutes::Router : public std::enable_shared_from_this<Router> {
 public:
  Router(RouteOptions options, const protocol::Game& game, const GameGuide& guide,
         boost::asio::io_context& io)
      : options_(std::move(options)),
        desk_(options_, game, guide),
        worker_(io, options_.limits.queued_requests) {}

  void get(const Request& request, const Respond& respond) {
    constexpr std::string_view matches = "/api/matches/";
    constexpr std::string_view maps = "/api/maps/";
    if (request.path == "/api/site") return get_site(respond);
    if (request.path == "/api/content") return from_desk(respond, [this] { return desk_.content(); });
    if (request.path.starts_with(matches))
      return get_of_match(std::string_view(request.path).substr(matches.size()), request, respond);
    if (options_.mode == SiteMode::join) return respond(no_route());
    if (request.path.starts_with(maps))
      return get_of_map(std::string_view(request.path).substr(maps.size()), respond);
    if (request.path == "/api/rooms") return get_rooms(respond);
    if (request.path == "/api/replays") return get_replays(respond);
    respond(no_route());
  }

  void forget_content() { desk_.forget_content(); }

 private:
  // A replay too large for the memory, say, must not end the server's matches.
  template <class Work, class Then>
  void ask_desk(const Respond& respond, Work work, Then then) {
    using Answer = Result<decltype(work())>;
    const auto guarded = [work = std::move(work)]() -> Answer {
      try {
        return work();
      } catch (const std::exception&) {
        return fail("the server could not make the answer");
      }
    };
    const auto deliver = [alive = weak_from_this(), respond, then = std::move(then)](Answer answer) {
      if (alive.expired()) return;
      respond(answer ? then(std::move(*answer)) : failure(Status::server_error, answer.error().message));
    };
    if (!worker_.post(guarded, deliver)) respond(too_busy());
  }

  void from_desk(const Respond& respond, std::function<Response()> work) {
    ask_desk(respond, std::move(work), [](Response response) { return response; });
  }

  void get_site(const Respond& respond) {
    if (options_.mode == SiteMode::serve) return respond(site_response("serve", std::nullopt));
    if (options_.mode == SiteMode::replay)
      return from_desk(respond, [this] { return site_response("replay", desk_.newest_id()); });
    const std::vector<RoomListing> rooms = options_.rooms();
    respond(site_response("join", rooms.empty() ? std::nullopt : std::optional(rooms.front().match_id)));
  }

  void get_rooms(const Respond& respond) const {
    Json rooms = Json::array();
    for (const RoomListing& room : options_.rooms()) rooms.push_back(match_json(room));
    respond(json_response({{"rooms", std::move(rooms)}}));
  }

  std::set<std::string> unfinished_matches() const {
    std::set<std::string> ids;
    for (const RoomListing& room : options_.rooms()) {
      if (!room.over) ids.insert(room.match_id);
    }
    return ids;
  }

  void get_replays(const Respond& respond) {
    ask_desk(
        respond, [this, unfinished = unfinished_matches()] { return desk_.replays(unfinished); },
        [this](std::vector<Json> replays) {
          // A match may have begun while the request waited.
          std::erase_if(replays, [unfinished = unfinished_matches()](const Json& match) {
            return unfinished.contains(match.at("match_id").get<std::string>());
          });
          return json_response({{"replays", replays}});
        });
  }

  void get_of_map(std::string_view part, const Respond& respond) {
    const std::string name(take_until(part, '/'));
    if (part != "scenery") return respond(no_route());
    from_desk(respond, [this, name] { return desk_.map_scenery(name); });
  }

  void get_of_match(std::string_view part, const Request& request, const Respond& respond) {
    AskedMatch match{std::string(take_until(part, '/')), std::nullopt};
    if (!is_match_id(match.id))
      return respond(failure(Status::not_found, "a match's id is 32 hexadecimal digits"));
    for (RoomListing& room : options_.rooms()) {
      if (room.match_id == match.id) match.room = std::move(room);
    }
    if (part == "scenery") return from_desk(respond, [this, match] { return desk_.scenery(match); });
    if (part == "briefing") return from_desk(respond, [this, match] { return desk_.briefing(match); });
    if (options_.mode == SiteMode::join) return respond(no_route());
    if (part.empty() && !match.is_over()) return respond(json_response(match_json(*match.room)));
    if (part.empty()) return from_desk(respond, [this, match] { return desk_.summary(match); });
    if (part == "segment") return get_segment(match, request, respond);
    if (part == "timeline") return from_desk(respond, [this, match] { return desk_.timeline(match); });
    if (part == "log") return from_desk(respond, [this, match] { return desk_.log(match); });
    if (part == "replay") return from_desk(respond, [this, match] { return desk_.download(match); });
    respond(no_route());
  }

  void get_segment(const AskedMatch& match, const Request& request, const Respond& respond) {
    const auto tick = parse_number<Tick>(parameter(request, "tick", "0"));
    if (!tick) return respond(failure(Status::bad_request, "tick must be a whole number"));
    const auto viewpoint = viewpoint_named(parameter(request, "view", "all"));
    if (!viewpoint) return respond(failure(Status::bad_request, "view must be 'all' or a team's number"));
    from_desk(respond, [this, match, tick, viewpoint] { return desk_.segment(match, *tick, *viewpoint); });
  }

  RouteOptions options_;
  ReplayDesk desk_;
  Worker worker_;
};
// NOLINTEND(readability-avoid-return-with-void-value)

MatchRoutes::MatchRoutes(RouteOptions options, const protocol::Game& game, const GameGuide& guide,
                         boost::asio::io_context& io)
    : router_(std::make_shared<Router>(std::move(options), game, guide, io)) {}

MatchRoutes::~MatchRoutes() = default;

// NOLINTNEXTLINE(performance-unnecessary-value-param): as in Site::get().
void MatchRoutes::get(const Request& request, Respond respond) {
  router_->get(request, respond);
}

void MatchRoutes::forget_content() {
  router_->forget_content();
}

}  // namespace muster::web

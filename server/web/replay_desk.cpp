#include "server/web/replay_desk.hpp"

#include <algorithm>
#include <limits>

#include "replay/seat_logs.hpp"
#include "server/web/responses.hpp"
#include "server/web/segment.hpp"

namespace muster::web {
namespace {

constexpr const char* protobuf_type = "application/x-protobuf";
constexpr std::size_t max_kept_timelines = 32;
constexpr std::size_t max_log_lines = 20'000;
constexpr std::size_t max_log_bytes = 4 * protocol::mib;

Response no_replay(const AskedMatch& match) {
  return failure(Status::not_found, match.room ? "this match has no replay yet"
                                               : "there is no such match; its replay may have been removed");
}

// The reader's own words would give away the file's path.
Response unreadable_replay() {
  return failure(Status::server_error, "the replay cannot be read there; 'muster replay verify' tells why");
}

Response from_replay(Result<Bytes> body, const char* type) {
  return body ? Response{.content_type = type, .body = std::move(*body)} : unreadable_replay();
}

bool has_team(const v1::MatchSettings& settings, std::uint32_t team) {
  return std::ranges::count(settings.seats(), team, &v1::SeatSettings::team) > 0;
}

// One that is damaged gives the lines before the damage. Each seat's stop is given however long its log is.
Bytes log_json(replay::Reader& reader) {
  Json lines = Json::array();
  std::size_t bytes = 0;
  std::uint64_t dropped = 0;
  std::size_t stops = 0;
  const auto add = [&](const v1::SeatLogLine& line) {
    const bool needed = line.kind() == v1::SeatLogLine::KIND_STOP && stops++ < protocol::max_seats;
    if (!needed && (lines.size() >= max_log_lines || bytes >= max_log_bytes)) {
      ++dropped;
      return;
    }
    bytes += line.text().size();
    lines.push_back({{"tick", line.tick()},
                     {"seat", line.seat()},
                     {"kind", replay::kind_of(line)},
                     {"text", line.text()}});
  };
  if (replay::has_seat_logs(reader.header().launch().settings()))
    static_cast<void>(replay::read_seat_logs(reader, std::numeric_limits<Tick>::max(), add));
  return json_text({{"lines", std::move(lines)}, {"dropped", dropped}});
}

}  // namespace

ReplayDesk::ReplayDesk(const RouteOptions& options, const protocol::Game& game, const GameGuide& guide)
    : limits_(options.limits),
      game_(game),
      guide_(guide),
      shelf_(options.replays),
      cache_(limits_.cache_bytes) {}

Response ReplayDesk::content() {
  if (content_changed_.exchange(false)) cache_.clear();
  const auto list = cache_.get("content", [this] {
    const ContentList content = guide_.content();
    Json maps = Json::array();
    for (const auto& map : content.maps) maps.push_back({{"name", map.name}, {"starts", map.starts}});
    return json_text({{"maps", std::move(maps)}, {"rules", content.rules}});
  });
  return {.content_type = json_type, .body = *list};
}

Response ReplayDesk::map_scenery(const std::string& name) {
  if (content_changed_.exchange(false)) cache_.clear();
  auto scenery = cache_.get("map " + name, [&]() -> Result<Bytes> {
    const ContentList content = guide_.content();
    const auto map = std::ranges::find(content.maps, name, &ContentList::Map::name);
    if (map == content.maps.end()) return fail("there is no such map");
    v1::MatchSettings settings;
    settings.set_map(name);
    for (std::uint32_t start = 0; start < map->starts; ++start) {
      v1::SeatSettings& seat = *settings.add_seats();
      seat.set_player(std::string(protocol::human_player));
      seat.set_start(start);
    }
    const auto launch = game_.prepare(settings);
    // The game's own words may give away a file's path.
    if (!launch) return fail("the map cannot be played with the default rules");
    return guide_.scenery(*launch);
  });
  if (!scenery) return failure(Status::not_found, scenery.error().message);
  return {.content_type = protobuf_type, .body = std::move(*scenery)};
}

std::optional<std::string> ReplayDesk::newest_id() {
  const auto replays = shelf_.newest_first();
  return replays.empty() ? std::nullopt : std::optional(replays.front()->id);
}

std::vector<Json> ReplayDesk::replays(const std::set<std::string>& unfinished) {
  std::vector<Json> matches;
  for (const ShelvedReplay* replay : shelf_.newest_first()) {
    if (matches.size() == limits_.listed_replays) break;
    if (!unfinished.contains(replay->id)) matches.push_back(match_json(*replay, shelf_.outcome_of(*replay)));
  }
  return matches;
}

Response ReplayDesk::summary(const AskedMatch& match) {
  const ShelvedReplay* replay = shelf_.find(match.id);
  if (!replay) return match.room ? json_response(match_json(*match.room)) : no_replay(match);
  Json summary = match_json(*replay, shelf_.outcome_of(*replay));
  if (match.room) summary["watchers"] = match.room->watchers;
  return json_response(summary);
}

std::optional<Response> ReplayDesk::foreign_game(const AskedMatch& match) {
  const ShelvedReplay* replay = match.room ? nullptr : shelf_.find(match.id);
  if (!match.room && !replay) return std::nullopt;
  const std::string& game = match.room ? match.room->launch->settings().game() : replay->settings.game();
  if (game.empty()) return std::nullopt;
  return failure(Status::not_found,
                 fmt::format("this is a match of '{}', which is watched in its own game", game));
}

Response ReplayDesk::briefing(const AskedMatch& match) {
  if (auto refusal = foreign_game(match)) return std::move(*refusal);
  if (match.room) return {.content_type = protobuf_type, .body = match.room->launch->briefing()};
  const ShelvedReplay* replay = shelf_.find(match.id);
  if (!replay) return no_replay(match);
  const auto read = [replay] {
    return replay::Reader::open(replay->path).map([](const replay::Reader& reader) {
      return reader.header().launch().briefing();
    });
  };
  return from_replay(cache_.get("briefing " + match.id, read), protobuf_type);
}

Response ReplayDesk::scenery(const AskedMatch& match) {
  if (auto refusal = foreign_game(match)) return std::move(*refusal);
  const ShelvedReplay* replay = match.room ? nullptr : shelf_.find(match.id);
  if (!match.room && !replay) return no_replay(match);
  // The map and seats of a room that waits may yet change.
  const bool waiting = match.room && !match.room->launched;
  const auto make = [&]() -> Result<Bytes> {
    if (match.room) return guide_.scenery(*match.room->launch);
    const auto reader = replay::Reader::open(replay->path);
    if (!reader) return fail("its replay cannot be read");
    return guide_.scenery(reader->header().launch());
  };
  auto scenery = waiting ? make() : cache_.get("scenery " + match.id, make);
  if (!scenery) return failure(Status::server_error, "the match cannot be drawn: " + scenery.error().message);
  return {.content_type = protobuf_type, .body = std::move(*scenery)};
}

tl::expected<ReplayDesk::Opened, Response> ReplayDesk::open(const AskedMatch& match) {
  if (auto refusal = foreign_game(match)) return tl::unexpected(std::move(*refusal));
  if (!match.is_over() && !match.room->shown_tick)
    return tl::unexpected(failure(Status::forbidden, "nothing of this match may be shown yet"));
  const ShelvedReplay* replay = shelf_.find(match.id);
  if (!replay) return tl::unexpected(no_replay(match));
  const Tick last_shown = match.is_over() ? std::numeric_limits<Tick>::max() : *match.room->shown_tick;
  std::string extent = fmt::format("{} {}", last_shown, bytes_in(replay->path));
  auto reader = replay::Reader::open(replay->path);
  if (!reader) return tl::unexpected(unreadable_replay());
  return Opened{std::move(*reader), last_shown, std::move(extent)};
}

Response ReplayDesk::segment(const AskedMatch& match, Tick tick, protocol::Viewpoint viewpoint) {
  auto opened = open(match);
  if (!opened) return opened.error();
  replay::Reader& reader = opened->reader;
  const bool of_team = viewpoint.kind == protocol::Viewpoint::Kind::team;
  if (of_team && !has_team(reader.header().launch().settings(), viewpoint.team))
    return failure(Status::bad_request, fmt::format("the match has no team {}", viewpoint.team));
  const auto start = reader.checkpoint_before(std::min(tick, opened->last_shown));
  if (!start) return failure(Status::not_found, "the replay has no checkpoint yet");

  const bool whole = reader.checkpoint_before(opened->last_shown) > start;
  const std::string key = fmt::format("segment {} {} {} {} {}", match.id, *start, of_team, viewpoint.team,
                                      whole ? "whole" : opened->extent);
  const AskedSegment asked{*start, opened->last_shown, viewpoint, limits_.simulated_state_bytes};
  return from_replay(cache_.get(key, [&] { return make_segment(reader, game_, asked); }), protobuf_type);
}

Response ReplayDesk::timeline(const AskedMatch& match) {
  auto opened = open(match);
  if (!opened) return opened.error();
  const auto make = [&] {
    Timeline& timeline = timeline_of(match.id);
    return timeline.extend(opened->reader, game_, guide_, opened->last_shown).map([&] {
      return timeline.json();
    });
  };
  // That of a live match is out of date within a tick.
  const std::string key = fmt::format("timeline {} {}", match.id, opened->extent);
  return from_replay(match.is_over() ? cache_.get(key, make) : make(), json_type);
}

Timeline& ReplayDesk::timeline_of(const std::string& id) {
  const auto kept = std::ranges::find(timelines_, id, &std::pair<std::string, Timeline>::first);
  if (kept == timelines_.end()) {
    timelines_.emplace_front(id, Timeline{});
  } else {
    timelines_.splice(timelines_.begin(), timelines_, kept);
  }
  if (timelines_.size() > max_kept_timelines) timelines_.pop_back();
  return timelines_.front().second;
}

Response ReplayDesk::log(const AskedMatch& match) {
  if (!match.is_over())
    return failure(Status::forbidden, "the brains' logs are shown once the match is over");
  auto opened = open(match);
  if (!opened) return opened.error();
  const std::string key = fmt::format("log {} {}", match.id, opened->extent);
  return from_replay(cache_.get(key, [&] { return log_json(opened->reader); }), json_type);
}

Response ReplayDesk::download(const AskedMatch& match) {
  if (!match.is_over()) {
    const v1::MatchSettings& settings = match.room->launch->settings();
    if (settings.watcher_delay_s() > 0 || settings.enforce_fog())
      return failure(Status::forbidden, "this match's watchers are delayed; download it once it is over");
    if (replay::has_seat_logs(settings))
      return failure(Status::forbidden,
                     "this match's replay holds its brains' logs; download it once it is over");
    // As when the room or the server has a password.
    if (!match.room->shown_tick) return failure(Status::forbidden, "nothing of this match may be shown yet");
  }
  const ShelvedReplay* replay = shelf_.find(match.id);
  if (!replay) return no_replay(match);
  return {.content_type = "application/octet-stream", .file = replay->path};
}

}  // namespace muster::web

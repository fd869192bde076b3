#include "server/web/match_json.hpp"

#include "protocol/text.hpp"
#include "protocol/wire.hpp"
#include "server/web/responses.hpp"

namespace muster::web {
namespace {

Json unless_empty(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json seat_json(const v1::SeatSettings& seat, std::size_t number) {
  Json package;
  if (seat.has_package()) {
    package = {{"id", seat.package().id()},
               {"name", seat.package().name()},
               {"version", seat.package().version()},
               {"digest", seat.package().digest()},
               {"level", seat.package().level()}};
  }
  return {{"player", seat.player()},
          {"name", unless_empty(seat.name())},
          {"team", seat.team()},
          {"colour", seat.has_colour() ? seat.colour() : number},
          {"package", std::move(package)},
          {"full_awareness", seat.full_awareness()},
          {"stopped", nullptr}};
}

Json terms_json(const v1::MatchSettings& settings) {
  if (settings.game().empty()) return nullptr;
  return {{"rules_version", settings.terms().rules_version()},
          {"tick_us", settings.terms().tick_us()},
          {"relayed", settings.terms().relayed()}};
}

void add_stops(Json& seats, const v1::Standing& standing) {
  std::size_t seat = 0;
  for (const v1::SeatTally& tally : standing.seats()) {
    if (seat < seats.size()) seats[seat++]["stopped"] = unless_empty(tally.stopped());
  }
}

Json match_with_settings(const std::string& id, const std::string& room, const std::string& game,
                         const v1::MatchSettings& settings) {
  Json seats = Json::array();
  for (const v1::SeatSettings& seat : settings.seats()) seats.push_back(seat_json(seat, seats.size()));
  return {{"match_id", id},
          {"room", unless_empty(room)},
          {"state", "over"},
          {"game", game},
          {"terms", terms_json(settings)},
          {"mission", unless_empty(settings.mission())},
          {"has_career", !settings.career().empty()},
          {"map", settings.map()},
          {"rules", settings.rules()},
          {"seats", std::move(seats)},
          {"open_seats", nullptr},
          {"watchers", nullptr},
          {"ticks", nullptr},
          {"delay_s", settings.watcher_delay_s()},
          {"enforce_fog", settings.enforce_fog()},
          {"started_at", nullptr},
          {"winner", nullptr},
          {"ending", nullptr},
          {"bytes", nullptr}};
}

}  // namespace

Bytes json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Response json_response(const Json& value) {
  return {.content_type = json_type, .body = json_text(value)};
}

Json match_json(const RoomListing& room) {
  Json match = match_with_settings(room.match_id, room.name, room.launch->game(), room.launch->settings());
  if (!room.over) match["state"] = room.launched ? "live" : "waiting";
  match["open_seats"] = room.open_seats;
  match["watchers"] = room.watchers;
  if (room.shown_tick) match["ticks"] = *room.shown_tick;
  return match;
}

Json match_json(const ShelvedReplay& replay, const ReplayOutcome& outcome) {
  Json match = match_with_settings(replay.id, replay.room, replay.game, replay.settings);
  match["ticks"] = outcome.last_tick;
  match["started_at"] = utc_text(replay.started_at, "%Y-%m-%dT%H:%M:%SZ");
  if (outcome.ending) match["ending"] = protocol::name_of(*outcome.ending);
  if (outcome.ending && outcome.ending->standing().has_winner())
    match["winner"] = outcome.ending->standing().winner();
  if (outcome.ending) add_stops(match["seats"], outcome.ending->standing());
  match["bytes"] = outcome.bytes;
  return match;
}

}  // namespace muster::web

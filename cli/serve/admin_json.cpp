#include "cli/serve/admin_json.hpp"

#include "cli/lobby/career_text.hpp"
#include "cli/report.hpp"
#include "protocol/text.hpp"
#include "server/operations/metrics.hpp"

namespace muster::cli::hosting {
namespace {

template <class T>
operations::Json or_none(const std::optional<T>& value) {
  return value ? operations::Json(*value) : operations::Json();
}

operations::Json or_none(const std::string& text) {
  return text.empty() ? operations::Json() : operations::Json(text);
}

}  // namespace

operations::Json admin_json(const std::optional<lobby::WallTime>& time) {
  return or_none(time ? utc_text(time->time_since_epoch().count(), "%Y-%m-%dT%H:%M:%SZ") : "");
}

operations::Json admin_json(const v1::RoomSummary& room) {
  return {{"name", room.name()},
          {"phase", operations::phase_name(room.phase())},
          {"game", game_id(room.game())},
          {"map", room.map()},
          {"rules", room.rules()},
          {"players", room.players()},
          {"open_seats", room.open_seats()},
          {"watchers", room.watchers()},
          {"has_password", room.has_password()},
          {"standing", room.standing()},
          {"has_career", room.has_career()},
          {"match_id", room.match_id()}};
}

operations::Json admin_json(const server::Visitor& visitor) {
  return {{"name", visitor.person.name},
          {"room", or_none(visitor.room)},
          {"seat", or_none(visitor.seat)},
          {"round_trip_ms", std::chrono::round<std::chrono::milliseconds>(visitor.round_trip).count()},
          {"address", visitor.address},
          {"key", visitor.person.key.hex()}};
}

operations::Json admin_json(const lobby::Ban& ban) {
  return {{"since", admin_json(ban.since)},
          {"until", admin_json(ban.until)},
          {"reason", or_none(ban.reason)},
          {"target", ban.target.text()}};
}

operations::Json admin_json(const lobby::PlayerEntry& player) {
  return {{"name", player.name},
          {"rating", or_none(player.rating)},
          {"deviation", or_none(player.deviation)},
          {"rated_matches", player.rated_matches},
          {"wins", player.wins},
          {"visits", player.visits},
          {"last_seen", admin_json(player.last_seen)},
          {"key", player.key}};
}

operations::Json admin_json(const lobby::MatchEntry& match) {
  operations::Json seats = operations::Json::array();
  for (const lobby::SeatEntry& seat : match.seats) {
    seats.push_back({{"name", or_none(seat.name)},
                     {"player", seat.player},
                     {"team", seat.team},
                     {"key", or_none(seat.key)},
                     {"rating_change", or_none(seat.rating_change)}});
  }
  return {{"ended", admin_json(match.ended)},
          {"match_id", match.id},
          {"room", match.room},
          {"game", game_id(match.game)},
          {"map", match.map},
          {"mission", or_none(match.mission)},
          {"career", or_none(match.career)},
          {"rules", match.rules},
          {"ticks", match.ticks},
          {"ending", match.ending},
          {"winner", or_none(match.winner)},
          {"rated", match.rated},
          {"seats", std::move(seats)}};
}

operations::Json admin_json(const v1::CareerSummary& career) {
  operations::Json players = operations::Json::array();
  for (const v1::CareerPlayer& player : career.players()) {
    if (!player.key().empty())
      players.push_back(
          {{"name", or_none(player.name())}, {"key", player.key()}, {"invited", player.invited()}});
  }
  const v1::CareerProgress& progress = career.progress();
  return {{"id", career.id()},
          {"name", career.name()},
          {"campaign", progress.campaign()},
          {"fate", fate_name(progress.fate())},
          {"missions_played", progress.missions_played()},
          {"changed", admin_json(lobby::WallTime(std::chrono::seconds(career.changed_at())))},
          {"room", or_none(career.room())},
          {"players", std::move(players)}};
}

}  // namespace muster::cli::hosting

#include "cli/serve/admin_json.hpp"

#include "cli/lobby/career_text.hpp"
#include "cli/report.hpp"
#include "protocol/text.hpp"
#include "server/operations/metrics.hpp"

namespace muster::cli::hosting {

Json admin_json(const std::optional<lobby::WallTime>& time) {
  return text_or_null(time ? utc_text(time->time_since_epoch().count(), "%Y-%m-%dT%H:%M:%SZ") : "");
}

Json admin_json(const v1::RoomSummary& room) {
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

Json admin_json(const server::Visitor& visitor) {
  return {{"name", visitor.person.name},
          {"room", text_or_null(visitor.room)},
          {"seat", value_or_null(visitor.seat)},
          {"round_trip_ms", std::chrono::round<std::chrono::milliseconds>(visitor.round_trip).count()},
          {"address", visitor.address},
          {"key", visitor.person.key.hex()}};
}

Json admin_json(const lobby::Ban& ban) {
  return {{"since", admin_json(ban.since)},
          {"until", admin_json(ban.until)},
          {"reason", text_or_null(ban.reason)},
          {"target", ban.target.text()}};
}

Json admin_json(const lobby::PlayerEntry& player) {
  return {{"name", player.name},
          {"rating", value_or_null(player.rating)},
          {"deviation", value_or_null(player.deviation)},
          {"rated_matches", player.rated_matches},
          {"wins", player.wins},
          {"visits", player.visits},
          {"last_seen", admin_json(player.last_seen)},
          {"key", player.key}};
}

Json admin_json(const lobby::MatchEntry& match) {
  Json seats = Json::array();
  for (const lobby::SeatEntry& seat : match.seats) {
    seats.push_back({{"name", text_or_null(seat.name)},
                     {"player", seat.player},
                     {"team", seat.team},
                     {"key", text_or_null(seat.key)},
                     {"rating_change", value_or_null(seat.rating_change)}});
  }
  return {{"ended", admin_json(match.ended)},
          {"match_id", match.id},
          {"room", match.room},
          {"game", game_id(match.game)},
          {"map", match.map},
          {"mission", text_or_null(match.mission)},
          {"career", text_or_null(match.career)},
          {"rules", match.rules},
          {"ticks", match.ticks},
          {"ending", match.ending},
          {"winner", value_or_null(match.winner)},
          {"rated", match.rated},
          {"seats", std::move(seats)}};
}

Json admin_json(const v1::CareerSummary& career) {
  Json players = Json::array();
  for (const v1::CareerPlayer& player : career.players()) {
    if (!player.key().empty())
      players.push_back(
          {{"name", text_or_null(player.name())}, {"key", player.key()}, {"invited", player.invited()}});
  }
  const v1::CareerProgress& progress = career.progress();
  return {{"id", career.id()},
          {"name", career.name()},
          {"campaign", progress.campaign()},
          {"fate", fate_name(progress.fate())},
          {"missions_played", progress.missions_played()},
          {"changed", admin_json(lobby::WallTime(std::chrono::seconds(career.changed_at())))},
          {"room", text_or_null(career.room())},
          {"players", std::move(players)}};
}

}  // namespace muster::cli::hosting

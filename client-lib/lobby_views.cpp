#include "client-lib/lobby_views.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "protocol/game.hpp"
#include "protocol/limits.hpp"

namespace muster::client {
namespace {

std::int32_t flag(bool set) {
  return set ? 1 : 0;
}

std::int32_t number_or_none(bool present, std::uint32_t number) {
  constexpr std::uint32_t most = std::numeric_limits<std::int32_t>::max();
  return present ? static_cast<std::int32_t>(std::min(number, most)) : MUSTER_NONE;
}

std::size_t count_of(const auto& repeated) {
  return static_cast<std::size_t>(repeated.size());
}

const muster_option* shelve_pairs(const auto& options, Shelf& shelf) {
  return shelf.keep_each(options, [&](const v1::Option& option) {
    return muster_option{shelf.safe_text(option.name()), shelf.safe_text(option.value())};
  });
}

muster_seat seat_in_c(const v1::SeatSettings& seat, Shelf& shelf) {
  return {.size = sizeof(muster_seat),
          .player = shelf.safe_text(seat.player()),
          .team = number_or_none(seat.has_team(), seat.team()),
          .start = number_or_none(seat.has_start(), seat.start()),
          .options = shelve_pairs(seat.options(), shelf),
          .option_count = count_of(seat.options()),
          .has_colour = flag(seat.has_colour()),
          .colour = seat.colour(),
          .data = shelf.bytes(seat.data()),
          .data_size = seat.data().size(),
          .name = shelf.safe_text(seat.name())};
}

const muster_terms* shelve_terms(const v1::MatchSettings& match, Shelf& shelf) {
  if (match.game().empty()) return nullptr;
  const v1::GameTerms& terms = match.terms();
  return shelf.keep(muster_terms{.size = sizeof(muster_terms),
                                 .game = shelf.safe_text(match.game()),
                                 .rules_version = terms.rules_version(),
                                 .tick_us = terms.tick_us(),
                                 .settings = shelf.bytes(terms.settings()),
                                 .settings_size = terms.settings().size(),
                                 .content_hash = shelf.bytes(terms.content_hash()),
                                 .content_hash_size = terms.content_hash().size(),
                                 .checksum_interval = terms.checksum_interval(),
                                 .input_every_tick = flag(terms.input_every_tick()),
                                 .snapshots = flag(terms.snapshots()),
                                 .relayed = flag(terms.relayed())});
}

const muster_room_options* shelve_options(const v1::RoomOptions& options, Shelf& shelf) {
  const std::uint32_t pauses = options.has_pauses() ? options.pauses() : protocol::default_pauses;
  const std::uint32_t seconds =
      options.has_pause_seconds() ? options.pause_seconds() : protocol::default_pause_seconds;
  return shelf.keep(muster_room_options{.size = sizeof(muster_room_options),
                                        .start = options.start(),
                                        .pauses = number_or_none(pauses > 0, pauses),
                                        .pause_seconds = number_or_none(seconds > 0, seconds),
                                        .refuse_orders_in_pause = flag(options.refuse_orders_in_pause())});
}

const muster_member* shelve_member(const v1::Member& member, Shelf& shelf) {
  return shelf.keep(muster_member{.size = sizeof(muster_member),
                                  .id = member.id(),
                                  .name = shelf.safe_text(member.name()),
                                  .key = shelf.safe_text(member.key()),
                                  .seat = number_or_none(member.has_seat(), member.seat()),
                                  .connected = flag(member.connected()),
                                  .ready = flag(member.ready()),
                                  .loaded = flag(member.loaded()),
                                  .owner = flag(member.owner()),
                                  .referee = flag(member.referee()),
                                  .rated = flag(member.has_rating()),
                                  .rating = member.rating(),
                                  .pauses_left = member.pauses_left(),
                                  .pause_seconds_left = member.pause_seconds_left()});
}

// A catalog's entry and a seat's package name their fields alike.
const muster_computer* shelve_computer(const std::string& player, const auto& package, bool full_awareness,
                                       Shelf& shelf) {
  return shelf.keep(muster_computer{.size = sizeof(muster_computer),
                                    .player = shelf.safe_text(player),
                                    .name = shelf.safe_text(package.name()),
                                    .level = shelf.safe_text(package.level()),
                                    .version = shelf.safe_text(package.version()),
                                    .digest = shelf.safe_text(package.digest()),
                                    .full_awareness = flag(full_awareness)});
}

const muster_room_seat* const* shelve_seats(const v1::RoomState& room, const muster_match& match,
                                            std::span<const muster_member* const> members, Shelf& shelf) {
  std::int32_t next = 0;
  return shelf.keep_each(room.settings().seats(), [&](const v1::SeatSettings& seat) {
    const std::int32_t number = next++;
    const auto holder = std::ranges::find(members, number, &muster_member::seat);
    const auto& reservations = room.reservations();
    const auto reserved =
        std::ranges::find(reservations, static_cast<std::uint32_t>(number), &v1::Reservation::seat);
    const bool human = seat.player() == protocol::human_player;
    return shelf.keep(muster_room_seat{
        .size = sizeof(muster_room_seat),
        .settings = &match.seats[number],
        .holder = holder != members.end() ? *holder : nullptr,
        .computer =
            human ? nullptr : shelve_computer(seat.player(), seat.package(), seat.full_awareness(), shelf),
        .reserved_for = reserved != reservations.end() ? shelf.safe_text(reserved->key()) : ""});
  });
}

const muster_vote* shelve_vote(const v1::Vote& given, Shelf& shelf) {
  const v1::Vote& vote = *shelf.keep(given);
  return shelf.keep(muster_vote{.size = sizeof(muster_vote),
                                .motion = vote.motion().kind(),
                                .member = vote.motion().member(),
                                .caller = vote.caller(),
                                .electorate = vote.electorate().data(),
                                .electorate_count = count_of(vote.electorate()),
                                .in_favour = vote.in_favour().data(),
                                .in_favour_count = count_of(vote.in_favour()),
                                .against = vote.against().data(),
                                .against_count = count_of(vote.against()),
                                .needed = vote.needed(),
                                .ms_left = vote.ms_left()});
}

const muster_room_summary* shelve_summary(const v1::RoomSummary& room, Shelf& shelf) {
  return shelf.keep(muster_room_summary{.size = sizeof(muster_room_summary),
                                        .name = shelf.safe_text(room.name()),
                                        .match_id = shelf.safe_text(room.match_id()),
                                        .phase = room.phase(),
                                        .map = shelf.safe_text(room.map()),
                                        .rules = shelf.safe_text(room.rules()),
                                        .seats = room.seats(),
                                        .open_seats = room.open_seats(),
                                        .players = room.players(),
                                        .watchers = room.watchers(),
                                        .has_password = flag(room.has_password()),
                                        .standing = flag(room.standing()),
                                        .mission = shelf.safe_text(room.mission()),
                                        .game = shelf.safe_text(room.game()),
                                        .rules_version = room.rules_version(),
                                        .has_career = flag(room.has_career())});
}

const muster_content* shelve_content(const auto& content, std::uint32_t seats, Shelf& shelf) {
  return shelf.keep(muster_content{.size = sizeof(muster_content),
                                   .name = shelf.safe_text(content.name()),
                                   .description = shelf.safe_text(content.description()),
                                   .seats = seats});
}

const muster_mission* shelve_mission(const v1::Catalog::Mission& mission, Shelf& shelf) {
  return shelf.keep(muster_mission{.size = sizeof(muster_mission),
                                   .name = shelf.safe_text(mission.name()),
                                   .title = shelf.safe_text(mission.title()),
                                   .description = shelf.safe_text(mission.description()),
                                   .players = mission.players()});
}

const muster_campaign* shelve_campaign(const v1::Catalog::Campaign& campaign, Shelf& shelf) {
  const auto text = [&](const std::string& each) { return shelf.safe_text(each); };
  return shelf.keep(muster_campaign{.size = sizeof(muster_campaign),
                                    .name = text(campaign.name()),
                                    .title = text(campaign.title()),
                                    .description = text(campaign.description()),
                                    .players = campaign.players(),
                                    .battle_sets = shelf.keep_each(campaign.battle_sets(), text),
                                    .battle_set_count = count_of(campaign.battle_sets())});
}

}  // namespace

const muster_match* shelve(const v1::MatchSettings& match, Shelf& shelf) {
  return shelf.keep(muster_match{
      .size = sizeof(muster_match),
      .map = shelf.safe_text(match.map()),
      .rules = shelf.safe_text(match.rules()),
      .seed = match.seed(),
      .seats = shelf.keep_each(match.seats(), [&](const auto& seat) { return seat_in_c(seat, shelf); }),
      .seat_count = count_of(match.seats()),
      .enforce_fog = flag(match.enforce_fog()),
      .watcher_delay_s = match.watcher_delay_s(),
      .mission = shelf.safe_text(match.mission()),
      .career = shelf.safe_text(match.career()),
      .options = shelve_pairs(match.options(), shelf),
      .option_count = count_of(match.options()),
      .terms = shelve_terms(match, shelf),
      .humans = 0});
}

const muster_room* shelve(const v1::RoomState& room, Shelf& shelf) {
  const muster_match* const match = shelve(room.settings(), shelf);
  const std::span members(
      shelf.keep_each(room.members(), [&](const v1::Member& member) { return shelve_member(member, shelf); }),
      count_of(room.members()));
  return shelf.keep(muster_room{.size = sizeof(muster_room),
                                .name = shelf.safe_text(room.room()),
                                .match_id = shelf.safe_text(room.match_id()),
                                .phase = room.phase(),
                                .ms_left = room.ms_left(),
                                .match = match,
                                .options = shelve_options(room.options(), shelf),
                                .seats = shelve_seats(room, *match, members, shelf),
                                .seat_count = match->seat_count,
                                .members = members.data(),
                                .member_count = members.size(),
                                .you = *std::ranges::find(members, room.you(), &muster_member::id),
                                .watchers = room.watchers(),
                                .has_password = flag(room.has_password()),
                                .standing = flag(room.standing()),
                                .paused_by = room.paused_by(),
                                .vote = room.has_vote() ? shelve_vote(room.vote(), shelf) : nullptr,
                                .rematch_open = flag(room.rematch_open()),
                                .restart_match_id = shelf.safe_text(room.restart().match_id()),
                                .restart_tick = room.restart().tick(),
                                .briefing = shelf.bytes(room.briefing()),
                                .briefing_size = room.briefing().size(),
                                .career = room.has_career() ? shelve(room.career(), shelf) : nullptr});
}

const muster_directory* shelve(const v1::Directory& directory, Shelf& shelf) {
  const v1::Catalog& catalog = directory.catalog();
  const auto room = [&](const v1::RoomSummary& each) { return shelve_summary(each, shelf); };
  const auto map = [&](const v1::Catalog::Map& each) { return shelve_content(each, each.seats(), shelf); };
  const auto rules = [&](const v1::Catalog::Rules& each) { return shelve_content(each, 0, shelf); };
  const auto computer = [&](const v1::Catalog::Computer& each) {
    return shelve_computer(each.player(), each, each.full_awareness(), shelf);
  };
  const auto mission = [&](const v1::Catalog::Mission& each) { return shelve_mission(each, shelf); };
  const auto campaign = [&](const v1::Catalog::Campaign& each) { return shelve_campaign(each, shelf); };
  return shelf.keep(muster_directory{.size = sizeof(muster_directory),
                                     .server = shelve(directory.server(), shelf),
                                     .may_create = flag(directory.may_create()),
                                     .rooms = shelf.keep_each(directory.rooms(), room),
                                     .room_count = count_of(directory.rooms()),
                                     .maps = shelf.keep_each(catalog.maps(), map),
                                     .map_count = count_of(catalog.maps()),
                                     .rules = shelf.keep_each(catalog.rules(), rules),
                                     .rules_count = count_of(catalog.rules()),
                                     .computers = shelf.keep_each(catalog.computers(), computer),
                                     .computer_count = count_of(catalog.computers()),
                                     .missions = shelf.keep_each(catalog.missions(), mission),
                                     .mission_count = count_of(catalog.missions()),
                                     .campaigns = shelf.keep_each(catalog.campaigns(), campaign),
                                     .campaign_count = count_of(catalog.campaigns())});
}

const muster_server_info* shelve(const v1::ServerInfo& server, Shelf& shelf) {
  return shelf.keep(muster_server_info{.size = sizeof(muster_server_info),
                                       .name = shelf.safe_text(server.name()),
                                       .release = shelf.safe_text(server.release()),
                                       .game = shelf.safe_text(server.game()),
                                       .rules_version = server.rules_version(),
                                       .protocol_version = server.protocol_version(),
                                       .has_password = flag(server.has_password()),
                                       .rooms = server.rooms(),
                                       .players = server.players(),
                                       .watchers = server.watchers(),
                                       .accepts_rooms = flag(server.accepts_rooms())});
}

}  // namespace muster::client

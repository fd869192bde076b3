#include "cli/lobby/lobby_text.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "cli/lobby/career_text.hpp"
#include "lobby/proposal.hpp"

namespace muster::cli {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

std::string listed(const std::vector<std::string>& words) {
  return fmt::format("{}", fmt::join(words, ", "));
}

std::string name_of_member(const muster_room& room, std::uint32_t id) {
  const std::span members(room.members, room.member_count);
  const auto found = std::ranges::find(members, id, &muster_member::id);
  return found != members.end() ? (*found)->name : fmt::format("#{}", id);
}

std::string member_text(const muster_room& room, const muster_member& member) {
  std::vector<std::string> notes{fmt::format("#{}", member.id)};
  if (&member == room.you) notes.emplace_back("you");
  if (member.owner != 0) notes.emplace_back("owner");
  if (member.referee != 0) notes.emplace_back("referee");
  if (member.rated != 0) notes.push_back(fmt::format("rated {}", member.rating));
  if (member.ready != 0 && room.options->start == MUSTER_START_WHEN_READY) notes.emplace_back("ready");
  if (member.connected == 0) notes.emplace_back("away");
  return fmt::format("{} ({})", member.name, listed(notes));
}

std::string name_of_key(const muster_room& room, std::string_view key) {
  if (room.career != nullptr) {
    for (const muster_career_player* player : std::span(room.career->players, room.career->player_count)) {
      if (player->key == key && *player->name != '\0') return player->name;
    }
  }
  return fmt::format("key {:.16}", key);
}

std::string occupant_text(const muster_room& room, const muster_room_seat& seat) {
  if (seat.holder != nullptr) return member_text(room, *seat.holder);
  if (seat.computer == nullptr)
    return *seat.reserved_for == '\0' ? "open" : "reserved for " + name_of_key(room, seat.reserved_for);
  std::string text = seat.settings->player;
  for (const muster_option& option : std::span(seat.settings->options, seat.settings->option_count))
    text += fmt::format(",{}={}", option.name, option.value);
  return seat.computer->full_awareness != 0 ? text + " (sees through the fog)" : text;
}

// A mission's own sides come after these, and its briefing tells of them.
std::size_t seats_shown(const muster_room& room) {
  return static_cast<std::size_t>(std::ranges::count_if(
      std::span(room.seats, room.seat_count),
      [](const muster_room_seat* seat) { return !lobby::is_scripted_player(seat->settings->player); }));
}

std::string heading_of(const muster_room& room) {
  const muster_match& match = *room.match;
  const bool mission = *match.mission != '\0';
  std::vector<std::string> notes{
      mission ? fmt::format("mission {}", match.mission) : fmt::format("map {}", match.map),
      fmt::format("rules {}", match.rules),
      fmt::format("{} seat{}", seats_shown(room), seats_shown(room) == 1 ? "" : "s")};
  for (const muster_option& option : std::span(match.options, match.option_count))
    notes.push_back(fmt::format("{}={}", option.name, option.value));
  if (match.enforce_fog != 0) notes.emplace_back("fog enforced");
  if (match.watcher_delay_s > 0) notes.push_back(fmt::format("watchers {} s behind", match.watcher_delay_s));
  if (room.has_password != 0) notes.emplace_back("password");
  if (room.standing != 0) notes.emplace_back("standing");
  if (*room.restart_match_id != '\0')
    notes.push_back(fmt::format("from tick {} of match {}", room.restart_tick, room.restart_match_id));
  return fmt::format("Room '{}': {}.", room.name, listed(notes));
}

std::string options_text(const muster_room_options& options) {
  return fmt::format("  Starts when {}. Pauses for each player: {}, of {} s in all{}.",
                     options.start == MUSTER_START_WHEN_READY ? "all are ready" : "it is full",
                     std::max(options.pauses, 0), std::max(options.pause_seconds, 0),
                     options.refuse_orders_in_pause != 0 ? ", with no orders" : "");
}

std::string watchers_text(const muster_room& room) {
  std::vector<std::string> names;
  for (const muster_member* member : std::span(room.members, room.member_count)) {
    if (member->seat == MUSTER_NONE) names.push_back(member_text(room, *member));
  }
  if (room.watchers > names.size()) names.push_back(fmt::format("{} more", room.watchers - names.size()));
  return fmt::format("  Watching: {}.", names.empty() ? "nobody" : listed(names));
}

std::string awaited_text(const muster_room& room) {
  std::vector<std::string> names;
  for (const muster_member* member : std::span(room.members, room.member_count)) {
    if (member->seat != MUSTER_NONE && member->loaded == 0) names.emplace_back(member->name);
  }
  return names.empty() ? "Loading." : fmt::format("Loading; waiting for {}.", listed(names));
}

std::string phase_text(const muster_room& room) {
  switch (room.phase) {
    case MUSTER_PHASE_SETUP: return "Setting up.";
    case MUSTER_PHASE_COUNTDOWN: return "Counting down to the start.";
    case MUSTER_PHASE_LOADING: return awaited_text(room);
    case MUSTER_PHASE_RUNNING: return fmt::format("Match {} is running.", room.match_id);
    case MUSTER_PHASE_PAUSED:
      return room.paused_by == 0 ? "Paused."
                                 : fmt::format("Paused by {}.", name_of_member(room, room.paused_by));
    case MUSTER_PHASE_RESUMING: return "Counting down to the end of the pause.";
    case MUSTER_PHASE_OVER:
      return room.rematch_open != 0 ? "The room is open again for a rematch." : "The match is over.";
    default: return "The room is in a phase that this release does not know.";
  }
}

std::string vote_text(const muster_room& room, const muster_vote& vote) {
  std::string motion = "do what this release does not know";
  if (vote.motion == MUSTER_MOTION_KICK) motion = "kick " + name_of_member(room, vote.member);
  if (vote.motion == MUSTER_MOTION_PAUSE) motion = room.phase == MUSTER_PHASE_PAUSED ? "resume" : "pause";
  if (vote.motion == MUSTER_MOTION_SURRENDER) motion = "surrender";
  const auto among = [&](const std::uint32_t* ids, std::size_t count) {
    return std::ranges::count(std::span(ids, count), room.you->id) > 0;
  };
  const bool yours_is_due = among(vote.electorate, vote.electorate_count) &&
                            !among(vote.in_favour, vote.in_favour_count) &&
                            !among(vote.against, vote.against_count);
  return fmt::format("{} calls a vote to {}: {} for, {} against, {} needed.{}",
                     name_of_member(room, vote.caller), motion, vote.in_favour_count, vote.against_count,
                     vote.needed, yours_is_due ? " Say /yes or /no." : "");
}

std::string clock_text(std::uint32_t ms_left) {
  return ms_left == 0 ? "" : fmt::format(" {} s left.", (std::uint64_t{ms_left} + 999) / 1000);
}

std::string rooms_table(const muster_directory& directory) {
  if (directory.room_count == 0) return "There are no rooms.\n";
  TextRows rows{{"ROOM", "PHASE", "MAP", "RULES", "SEATS", "OPEN", "PLAYERS", "WATCHERS"}};
  for (const muster_room_summary* room : std::span(directory.rooms, directory.room_count)) {
    std::vector<std::string> notes;
    if (room->has_password != 0) notes.emplace_back("password");
    if (room->standing != 0) notes.emplace_back("standing");
    if (*room->mission != '\0') notes.emplace_back(room->has_career != 0 ? "career" : "mission");
    rows.push_back({room->name, std::string(phase_name(room->phase)), room->map, room->rules,
                    std::to_string(room->seats), std::to_string(room->open_seats),
                    std::to_string(room->players), std::to_string(room->watchers), listed(notes)});
  }
  const std::size_t all = directory.server->rooms;
  return in_columns(rows) +
         (all > directory.room_count ? fmt::format("and {} more.\n", all - directory.room_count) : "");
}

std::string mission_tables(const muster_directory& directory) {
  TextRows missions{{"MISSION", "PLAYERS"}};
  for (const muster_mission* mission : std::span(directory.missions, directory.mission_count))
    missions.push_back({mission->name, std::to_string(mission->players), mission->title});
  TextRows campaigns{{"CAMPAIGN", "PLAYERS", "BATTLE SETS"}};
  for (const muster_campaign* campaign : std::span(directory.campaigns, directory.campaign_count)) {
    campaigns.push_back({campaign->name, std::to_string(campaign->players),
                         listed({campaign->battle_sets, campaign->battle_sets + campaign->battle_set_count}),
                         campaign->title});
  }
  const auto unless_empty = [](const TextRows& rows) {
    return rows.size() > 1 ? "\n" + in_columns(rows) : "";
  };
  return unless_empty(missions) + unless_empty(campaigns);
}

std::string catalog_tables(const muster_directory& directory) {
  TextRows maps{{"MAP", "SEATS"}};
  for (const muster_content* map : std::span(directory.maps, directory.map_count))
    maps.push_back({map->name, std::to_string(map->seats), map->description});
  TextRows rules{{"RULES"}};
  for (const muster_content* ruleset : std::span(directory.rules, directory.rules_count))
    rules.push_back({ruleset->name, ruleset->description});
  TextRows computers{{"COMPUTER", "NAME", "VERSION"}};
  for (const muster_computer* computer : std::span(directory.computers, directory.computer_count)) {
    computers.push_back({computer->player, computer->name, computer->version,
                         computer->full_awareness != 0 ? "sees through the fog" : ""});
  }
  return fmt::format("{}\n{}\n{}{}", in_columns(maps), in_columns(rules), in_columns(computers),
                     mission_tables(directory));
}

}  // namespace

std::vector<RoomLine> lines_of(const muster_room& room) {
  std::vector<RoomLine> lines{{heading_of(room)}, {options_text(*room.options)}};
  if (room.career != nullptr) lines.push_back({"  " + career_line(*room.career)});
  for (std::size_t number = 0; number < seats_shown(room); ++number) {
    const muster_room_seat& seat = *room.seats[number];
    lines.push_back(
        {fmt::format("  Seat {}, team {}, colour {}, position {}: {}", number, seat.settings->team,
                     seat.settings->colour, seat.settings->start, occupant_text(room, seat))});
  }
  lines.push_back({watchers_text(room)});
  lines.push_back({phase_text(room), clock_text(room.ms_left)});
  if (room.vote != nullptr) lines.push_back({vote_text(room, *room.vote), clock_text(room.vote->ms_left)});
  return lines;
}

// What a person says begins with '<' or '[', so that it cannot pass for the server's word.
std::string chat_line(const muster_chat& chat) {
  switch (chat.audience) {
    case MUSTER_AUDIENCE_TEAM: return fmt::format("[team] <{}> {}", chat.name, chat.text);
    case MUSTER_AUDIENCE_WATCHERS: return fmt::format("[watchers] <{}> {}", chat.name, chat.text);
    case MUSTER_AUDIENCE_NOTICE:
    case MUSTER_AUDIENCE_ANNOUNCEMENT: return fmt::format("* {}", chat.text);
    default: return fmt::format("<{}> {}", chat.name, chat.text);
  }
}

std::string directory_text(const muster_directory& directory) {
  const muster_server_info& server = *directory.server;
  std::string_view note;
  if (server.accepts_rooms == 0) note = " It takes no new rooms now.";
  if (server.accepts_rooms != 0 && directory.may_create == 0) note = " Your key may not create rooms here.";
  return fmt::format("{}: Muster {}, {}; {} playing, {} watching.{}\n\n{}\n{}",
                     *server.name != '\0' ? server.name : "This server", server.release, server.game,
                     server.players, server.watchers, note, rooms_table(directory),
                     catalog_tables(directory));
}

std::string_view phase_name(std::int32_t phase) {
  constexpr std::array<std::string_view, 7> names{"setup",  "countdown", "loading", "running",
                                                  "paused", "resuming",  "over"};
  return phase >= 0 && std::cmp_less(phase, names.size()) ? names[static_cast<std::size_t>(phase)]
                                                          : "unknown";
}

std::string in_columns(const TextRows& rows) {
  // One long cell must not pad thousands of others.
  constexpr std::size_t max_width = 64;
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      const auto characters = std::ranges::count_if(
          row[column], [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; });
      widths[column] = std::clamp(static_cast<std::size_t>(characters), widths[column], max_width);
    }
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column)
      line += fmt::format("{:<{}}  ", row[column], widths[column]);
    table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return table;
}

}  // namespace muster::cli

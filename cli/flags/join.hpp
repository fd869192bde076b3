#pragma once

#include "cli/flags/readers.hpp"
#include "cli/flags/rooms.hpp"
#include "cli/join/options.hpp"
#include "lobby/terms.hpp"

namespace muster::cli::flags {

inline void add_view(CLI::App& verb, JoinOptions& join) {
  const auto read = [&join](const std::string& text) {
    const auto team = parse_number<std::uint16_t>(text);
    require(team || lower_case(text) == "all",
            fmt::format("--view: expected 'all' or a team's number, found '{}'", printable(text)));
    join.view = team ? MUSTER_VIEW_TEAM : MUSTER_VIEW_EVERYTHING;
    join.view_team = team.value_or(0);
  };
  verb.add_option_function<std::string>("--view", read, "Whose records: all, or a team [your team's, or all]")
      ->type_name("all|TEAM");
}

inline std::vector<CLI::Option*> add_pause_flags(CLI::App& verb, JoinOptions& join) {
  return {add_count<std::uint32_t>(verb, "--pauses", join.pauses, 0, lobby::max_pauses,
                                   "How often each player may pause [3]"),
          add_count<std::uint32_t>(verb, "--pause-seconds", join.pause_seconds, 0, lobby::max_pause_seconds,
                                   "For how long in all [120]"),
          verb.add_flag("--no-orders-in-pause", join.refuse_orders_in_pause, "Refuse orders during a pause")};
}

inline void check_join(JoinOptions& join) {
  check_server_flags(join);
  if (!join.name.empty()) require(check_name("name", join.name), "--name");
  if (!join.room.empty()) require(check_name("name", join.room), "--room");
  const bool on_records = join.feed == MUSTER_FEED_RECORDS;
  require(on_records || join.view == MUSTER_VIEW_USUAL, "--view needs --feed records");
  require(!on_records || !join.check_rounds, "--check-rounds needs --feed lockstep");
  const bool plays = join.ai || (join.ui && !join.watch);
  const bool chooses_seats = join.create && join.career.empty();
  if (chooses_seats && join.lobby && join.match.seats.empty()) join.match.seats = {{"human"}, {"human"}};
  if (chooses_seats && plays && join.match.seats.empty()) {
    join.match.seats = {{"human"}};
    if (join.match.mission.empty()) join.match.seats.push_back({"builtin"});
  }
  if (!join.ai) return;
  require(check_player(*join.ai), "--ai");
  if (!chooses_seats) return;
  require(has_human_seat(join.match), "--ai needs a seat to play: add --seat human");
}

inline void add_join(Verbs& verbs) {
  auto& join = verbs.keep<JoinOptions>();
  CLI::App& verb = verbs.add("join", "Play or watch on a server", join, [&] { check_join(join); });
  add_server_flags(verb, join);
  verb.add_option("--name", join.name, "Your name")->type_name("NAME");
  verb.add_option("--room", join.room, "The room; without it the server picks one")->type_name("ROOM");
  verb.add_option("--room-password", join.room_password, "The room's password; with --create, the one to set")
      ->type_name("TEXT")
      ->envname("MUSTER_ROOM_PASSWORD");
  verb.add_flag("--lobby", join.lobby, "Stay after the end; with --create, start only when all are ready")
      ->each([&](const std::string&) {
        // The server then draws one.
        if (verb.count("--seed") == 0) join.match.seed = 0;
      });
  CLI::Option* const create =
      verb.add_flag("--create", join.create, "Make the room, and take its first human seat");
  CLI::Option* const career =
      verb.add_option("--career", join.career, "Play the next mission of this career, by its id or its name")
          ->type_name("CAREER")
          ->needs(create);
  for (CLI::Option* flag : add_match_flags(verb, join.match, PeerSeats::refused))
    flag->needs(create)->excludes(career);
  for (CLI::Option* flag : add_room_flags(verb, join.match)) flag->needs(create);
  for (CLI::Option* flag : add_pause_flags(verb, join)) flag->needs(create);
  CLI::Option* const watch = verb.add_flag("--watch", join.watch, "Take no seat");
  add_count<std::uint32_t>(verb, "--sit", join.sit, 0, protocol::max_seats - 1, "Take this seat")
      ->type_name("SEAT")
      ->excludes(watch);
  add_feed(verb, join.feed, "Simulate the match, or follow its records [lockstep]");
  add_view(verb, join);
  CLI::Option* const ui = verb.add_flag("--ui", join.ui, "Play or watch in the browser");
  for (CLI::Option* flag : add_own_page(verb, "--ui-port", join.page)) flag->needs(ui);
  verb.add_flag("--check-rounds", join.check_rounds,
                "Check the simulated rounds against the server's records");
  add_count<std::uint32_t>(verb, "--reconnect-for", join.reconnect_s, 0, 86'400,
                           "How long to seek a lost server [120]")
      ->type_name("SECONDS");
  add_text(verb, "--ai", join.ai, "Let a computer player give your orders")
      ->type_name("PLAYER")
      ->excludes(watch);
  add_count<Tick>(verb, "--ticks", join.ticks, 1, max_ticks, "Leave after following this many ticks");
}

}  // namespace muster::cli::flags

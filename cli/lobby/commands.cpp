#include "cli/lobby/commands.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cli/lobby/career_commands.hpp"
#include "cli/lobby/command_call.hpp"
#include "cli/lobby/lobby_text.hpp"
#include "cli/lobby/setup_commands.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

Result<Sequel> say_to(CommandCall& call, muster_audience audience) {
  const std::string text = call.rest();
  if (text.empty()) return call.misused();
  return call.checked(muster_client_say(call.client(), text.c_str(), audience)).map([] { return Sequel{}; });
}

Result<Sequel> take_seat(CommandCall& call) {
  if (!call.at_end()) {
    return call.number().and_then([&](std::int32_t seat) { return call.ask(muster_client_sit, seat); });
  }
  const std::span seats(call.room().seats, call.room().seat_count);
  const auto open = std::ranges::find_if(seats, [&](const muster_room_seat* seat) {
    const std::string_view key = seat->reserved_for;
    return seat->holder == nullptr && seat->computer == nullptr &&
           (key.empty() || key == call.room().you->key);
  });
  if (open == seats.end()) return fail("no seat is open");
  return call.ask(muster_client_sit, static_cast<std::int32_t>(open - seats.begin()));
}

Result<Sequel> choose_for_seat(CommandCall& call, std::int32_t muster_seat_choice::* field) {
  muster_seat_choice choice{
      sizeof(muster_seat_choice), MUSTER_NONE, MUSTER_NONE, MUSTER_NONE, MUSTER_NONE, nullptr, 0};
  const auto value = call.number();
  if (!value) return pass_on(value);
  choice.*field = *value;
  const auto seat = call.at_end() ? Result<std::int32_t>(MUSTER_NONE) : call.number();
  if (!seat) return pass_on(seat);
  choice.seat = *seat;
  return call.ask(muster_client_choose, &choice);
}

template <class Request, class... Before>
Result<Sequel> ask_about_member(CommandCall& call, Request request, Before... before) {
  return call.member().and_then(
      [&](const muster_member* member) { return call.ask(request, before..., member->id); });
}

Result<Sequel> propose(CommandCall& call) {
  const std::string motion = lower_case(call.word());
  if (motion == "kick") return ask_about_member(call, muster_client_call_vote, MUSTER_MOTION_KICK);
  if (motion == "surrender") return call.ask(muster_client_call_vote, MUSTER_MOTION_SURRENDER, 0U);
  if (motion != "pause" && motion != "resume") return call.misused();
  // To the server they are one motion, which would do the opposite of what was typed.
  if ((motion == "resume") != (call.room().phase == MUSTER_PHASE_PAUSED))
    return fail("the match is {}", motion == "resume" ? "not paused" : "paused already");
  return call.ask(muster_client_call_vote, MUSTER_MOTION_PAUSE, 0U);
}

Result<Sequel> reserve_seat(CommandCall& call) {
  const auto seat = call.number();
  if (!seat) return pass_on(seat);
  CommandCall by_name = call;
  const auto member = by_name.member();
  const std::string key = call.rest();
  return call.ask(muster_client_reserve, static_cast<std::uint32_t>(*seat),
                  member ? (*member)->key : key.c_str());
}

Result<Sequel> restart_from_replay(CommandCall& call) {
  const std::string match = call.word();
  return call.number().and_then([&](std::int32_t tick) {
    return call.ask(muster_client_restart, match.c_str(), static_cast<std::uint32_t>(tick));
  });
}

Result<Sequel> await_condition(CommandCall& call) {
  std::string condition = lower_case(call.rest());
  if (!holds(condition, call.room())) return call.misused();
  return Sequel{.kind = Sequel::Kind::await_condition, .condition = std::move(condition)};
}

template <Sequel::Kind Next>
Result<Sequel> leave_to_console(CommandCall& call) {
  if (!call.at_end()) return call.misused();
  return Sequel{Next};
}

template <auto Request, auto... Arguments>
Result<Sequel> ask_plainly(CommandCall& call) {
  return call.ask(Request, Arguments...);
}

struct LobbyCommand {
  std::string_view name;
  std::string_view arguments;
  std::string_view help;
  Result<Sequel> (*run)(CommandCall&);
};

constexpr auto lobby_commands = std::to_array<LobbyCommand>({
    {"help", "", "this list", leave_to_console<Sequel::Kind::show_help>},
    {"room", "", "the whole room again", leave_to_console<Sequel::Kind::show_room>},
    {"list", "", "the server's rooms, and what one may be made of", ask_plainly<muster_client_list>},
    {"allies", "TEXT", "say it to your team",
     [](CommandCall& call) { return say_to(call, MUSTER_AUDIENCE_TEAM); }},
    {"watchers", "TEXT", "say it to the watchers",
     [](CommandCall& call) { return say_to(call, MUSTER_AUDIENCE_WATCHERS); }},
    {"ready", "", "the match starts once everybody is", ask_plainly<muster_client_ready, 1>},
    {"unready", "", "take that back", ask_plainly<muster_client_ready, 0>},
    {"sit", "[SEAT]", "take that seat, or the first that is open", take_seat},
    {"watch", "", "give up your seat", ask_plainly<muster_client_sit, MUSTER_NONE>},
    {"team", "N [SEAT]", "choose your team, or as the owner another seat's",
     [](CommandCall& call) { return choose_for_seat(call, &muster_seat_choice::team); }},
    {"colour", "N [SEAT]", "likewise the colour",
     [](CommandCall& call) { return choose_for_seat(call, &muster_seat_choice::colour); }},
    {"position", "N [SEAT]", "likewise the start on the map",
     [](CommandCall& call) { return choose_for_seat(call, &muster_seat_choice::start); }},
    {"map", "NAME", "owner: change the map", change_map},
    {"mission", "NAME", "owner: play a mission instead", change_mission},
    {"option", "NAME [VALUE]", "owner: set one of the mission's options, or unset it", change_game_option},
    {"rules", "NAME", "owner: change the rules", change_rules},
    {"seat", "SEAT PLAYER|none", "owner: change, add or remove a seat; PLAYER is as for --seat", change_seat},
    {"set", "OPTION VALUE", "owner: change an option; /set alone lists them", change_option},
    {"password", "[TEXT]", "owner: set the room's password, or remove it",
     [](CommandCall& call) { return call.ask(muster_client_set_password, call.rest().c_str()); }},
    {"start", "", "owner: start although not everybody is ready, or has come to a mission",
     ask_plainly<muster_client_start>},
    {"kick", "WHO", "owner: remove somebody, by name or #number",
     [](CommandCall& call) { return ask_about_member(call, muster_client_kick); }},
    {"owner", "WHO", "owner: hand the room over",
     [](CommandCall& call) { return ask_about_member(call, muster_client_give_ownership); }},
    {"pause", "", "pause the match, from your budget", ask_plainly<muster_client_pause, 1>},
    {"resume", "", "end the pause", ask_plainly<muster_client_pause, 0>},
    {"vote", "kick WHO|pause|resume|surrender", "call a vote", propose},
    {"yes", "", "vote for it", ask_plainly<muster_client_vote, 1>},
    {"no", "", "vote against it", ask_plainly<muster_client_vote, 0>},
    {"surrender", "", "the same as /vote surrender",
     ask_plainly<muster_client_call_vote, MUSTER_MOTION_SURRENDER, 0U>},
    {"rematch", "", "after the end: play again, or a career's next mission",
     ask_plainly<muster_client_rematch>},
    {"briefing", "", "the mission's briefing", show_briefing},
    {"career", "", "the campaign's map, and the way so far",
     [](CommandCall& call) { return show_career_page(call, CareerPage::map); }},
    {"hangar", "[COMMAND|help]", "the career's machines and stores, or a change to them", visit_hangar},
    {"market", "", "what the career can buy",
     [](CommandCall& call) { return show_career_page(call, CareerPage::market); }},
    {"debriefing", "", "the career's last result",
     [](CommandCall& call) { return show_career_page(call, CareerPage::debriefing); }},
    {"invite", "", "how a friend takes a place in the career", ask_for_invitation},
    {"enlist", "WHO", "give somebody here a place in the career", enlist_member},
    {"dismiss", "WHO", "the career's first player: free another's place", dismiss_player},
    {"reserve", "SEAT [KEY|WHO]", "referee: keep a seat for one key, or free it", reserve_seat},
    {"restart", "MATCH TICK", "referee: go on from a tick of a replay", restart_from_replay},
    {"wait", "full|vote|PHASE", "for scripts: read no further until then", await_condition},
    {"quit", "", "leave", leave_to_console<Sequel::Kind::quit>},
});

std::string usage_of(const LobbyCommand& command) {
  return fmt::format("/{}{}{}", command.name, command.arguments.empty() ? "" : " ", command.arguments);
}

}  // namespace

Result<Sequel> carry_out(std::string_view line, muster_client* client) {
  if (!line.starts_with('/') || line.starts_with("//")) {
    CommandCall call(client, line.substr(line.starts_with('/') ? 1 : 0), "TEXT");
    return say_to(call, MUSTER_AUDIENCE_ALL);
  }
  const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
  std::string name = lower_case(line.substr(1, end - 1));
  if (name == "color") name = "colour";
  const auto* const command = std::ranges::find(lobby_commands, name, &LobbyCommand::name);
  if (command == lobby_commands.end())
    return fail("there is no command /{}; /help lists them", printable(name, 40));
  CommandCall call(client, line.substr(end), usage_of(*command));
  auto sequel = command->run(call);
  if (sequel) sequel->command = command->name;
  return sequel;
}

Result<bool> holds(std::string_view condition, const muster_room& room) {
  if (condition == "vote") return room.vote != nullptr;
  if (condition == "full") {
    return std::ranges::all_of(std::span(room.seats, room.seat_count), [](const muster_room_seat* seat) {
      return seat->computer != nullptr || (seat->holder != nullptr && seat->holder->connected != 0);
    });
  }
  for (std::int32_t phase = MUSTER_PHASE_SETUP; phase <= MUSTER_PHASE_OVER; ++phase) {
    if (condition == phase_name(phase)) return room.phase == phase;
  }
  return fail("there is no such condition");
}

std::string command_help() {
  std::vector<std::vector<std::string>> rows{{"TEXT", "say it to all; begin with // for a /"}};
  for (const LobbyCommand& command : lobby_commands)
    rows.push_back({usage_of(command), std::string(command.help)});
  return in_columns(rows);
}

}  // namespace muster::cli

#include "cli/lobby/setup_commands.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "cli/lobby/match_draft.hpp"
#include "cli/match/seats.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

// 0 for the first word, 1 for the second.
Result<std::int32_t> one_of_two(CommandCall& call, std::string_view first, std::string_view second) {
  const std::string word = lower_case(call.word());
  if (word != first && word != second) return fail("expected {} or {}", first, second);
  return word == second ? 1 : 0;
}

Result<std::int32_t> pause_budget(CommandCall& call) {
  return call.number().map(
      [](std::int32_t amount) -> std::int32_t { return amount > 0 ? amount : MUSTER_NONE; });
}

}  // namespace

Result<Sequel> change_map(CommandCall& call) {
  const std::string name = call.rest();
  if (name.empty()) return call.misused();
  MatchDraft draft(*call.room().match);
  if (*call.room().match->mission != '\0') draft.leave_mission();
  draft.settings.map = name.c_str();
  // The new map may lack them.
  for (muster_seat& seat : draft.seats) seat.start = MUSTER_NONE;
  return call.ask(muster_client_set_match, draft.finish());
}

Result<Sequel> change_mission(CommandCall& call) {
  const std::string name = call.rest();
  if (name.empty()) return call.misused();
  MatchDraft draft(*call.room().match);
  draft.leave_mission();
  draft.settings.mission = name.c_str();
  return call.ask(muster_client_set_match, draft.finish());
}

Result<Sequel> change_game_option(CommandCall& call) {
  const std::string name = lower_case(call.word());
  const std::string value = call.rest();
  if (name.empty()) return call.misused();
  MatchDraft draft(*call.room().match);
  std::erase_if(draft.options, [&](const muster_option& option) { return option.name == name; });
  if (!value.empty()) draft.options.push_back({name.c_str(), value.c_str()});
  return call.ask(muster_client_set_match, draft.finish());
}

Result<Sequel> change_rules(CommandCall& call) {
  const std::string name = call.rest();
  if (name.empty()) return call.misused();
  MatchDraft draft(*call.room().match);
  draft.settings.rules = name.c_str();
  return call.ask(muster_client_set_match, draft.finish());
}

Result<Sequel> change_seat(CommandCall& call) {
  const auto number = call.number();
  const std::string player = call.rest();
  if (!number || player.empty()) return call.misused();
  if (*call.room().match->career != '\0')
    return fail("a career has a seat for each of its players; see /enlist");
  MatchDraft draft(*call.room().match);
  const auto index = static_cast<std::size_t>(*number);
  const std::size_t count = draft.seats.size();
  if (lower_case(player) == "none") {
    // People keep their seats by number, so a gap would hand them their neighbours' teams.
    if (index + 1 != count || count == 1) return fail("only the last of several seats can be removed");
    draft.seats.pop_back();
    return call.ask(muster_client_set_match, draft.finish());
  }
  if (index > count) return fail("the next seat to add is seat {}", count);
  auto flag = parse_seat(player, PeerSeats::refused);
  if (!flag) return pass_on(flag);
  muster_seat seat = draft.keep(std::move(*flag));
  if (index == count) {
    draft.seats.push_back(seat);
  } else {
    const muster_seat old = draft.seats[index];
    if (seat.team == MUSTER_NONE) seat.team = old.team;
    if (seat.start == MUSTER_NONE) seat.start = old.start;
    if (seat.has_colour == 0) seat.colour = old.colour;
    seat.has_colour |= old.has_colour;
    draft.seats[index] = seat;
  }
  return call.ask(muster_client_set_match, draft.finish());
}

Result<Sequel> change_option(CommandCall& call) {
  muster_room_options options = *call.room().options;
  MatchDraft draft(*call.room().match);
  const auto in_options = [&](std::int32_t& field, const Result<std::int32_t>& value) -> Result<Sequel> {
    if (!value) return pass_on(value);
    field = *value;
    return call.ask(muster_client_set_options, &options);
  };
  const auto in_match = [&]<class Field>(Field& field, const Result<std::int32_t>& value) -> Result<Sequel> {
    if (!value) return pass_on(value);
    field = static_cast<Field>(*value);
    return call.ask(muster_client_set_match, draft.finish());
  };
  const std::string name = lower_case(call.word());
  if (name == "start") return in_options(options.start, one_of_two(call, "full", "ready"));
  if (name == "pauses") return in_options(options.pauses, pause_budget(call));
  if (name == "pause-seconds") return in_options(options.pause_seconds, pause_budget(call));
  if (name == "orders-in-pause")
    return in_options(options.refuse_orders_in_pause, one_of_two(call, "on", "off"));
  if (name == "enforce-fog") return in_match(draft.settings.enforce_fog, one_of_two(call, "off", "on"));
  if (name == "watcher-delay") return in_match(draft.settings.watcher_delay_s, call.number());
  return fail(
      "expected /set with one of: start full|ready, pauses N, pause-seconds N, orders-in-pause on|off, "
      "enforce-fog on|off, watcher-delay SECONDS");
}

}  // namespace muster::cli

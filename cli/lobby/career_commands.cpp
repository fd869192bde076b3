#include "cli/lobby/career_commands.hpp"

#include <utility>

#include "cli/lobby/career_text.hpp"
#include "games/frontline/campaign/text.hpp"
#include "protocol/text.hpp"

namespace muster::cli {
namespace {

Result<const muster_career*> career_in(const CommandCall& call) {
  if (call.room().career == nullptr) return fail("this room has no career");
  return call.room().career;
}

Sequel shown_as_text(std::string text) {
  return {.kind = Sequel::Kind::show_text, .text = std::move(text)};
}

}  // namespace

Result<std::string> briefing_of(const muster_room& room) {
  if (room.briefing_size == 0) return fail("this match has no briefing");
  return frontline::campaign::briefing_text(view_of(room.briefing, room.briefing_size));
}

Result<Sequel> show_briefing(CommandCall& call) {
  if (!call.at_end()) return call.misused();
  return briefing_of(call.room()).map(shown_as_text);
}

Result<Sequel> show_career_page(CommandCall& call, CareerPage page) {
  if (!call.at_end()) return call.misused();
  return career_in(call)
      .and_then([page](const muster_career* career) { return page_text(*career, page); })
      .map(shown_as_text);
}

Result<Sequel> visit_hangar(CommandCall& call) {
  if (call.at_end()) return show_career_page(call, CareerPage::hangar);
  const std::string line = call.rest();
  if (lower_case(line) == "help") return shown_as_text(std::string(frontline::campaign::hangar_help()));
  return career_in(call).and_then([&](const muster_career* career) {
    return hangar_command(line, *career, call.room().you->key).and_then([&](const Bytes& command) {
      return call.ask(muster_career_change, career->id, command.data(), command.size());
    });
  });
}

Result<Sequel> ask_for_invitation(CommandCall& call) {
  return career_in(call).and_then(
      [&](const muster_career* career) { return call.ask(muster_career_show, career->id); });
}

Result<Sequel> enlist_member(CommandCall& call) {
  return career_in(call).and_then([&](const muster_career* career) {
    return call.member().and_then(
        [&](const muster_member* member) { return call.ask(muster_career_enlist, career->id, member->key); });
  });
}

Result<Sequel> dismiss_player(CommandCall& call) {
  if (call.at_end()) return call.misused();
  return career_in(call).and_then([&](const muster_career* career) {
    return key_of_player(*career, call.rest()).and_then([&](const std::string& key) {
      return call.ask(muster_career_dismiss, career->id, key.c_str());
    });
  });
}

}  // namespace muster::cli

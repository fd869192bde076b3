#include "cli/lobby/console.hpp"

#include <algorithm>
#include <utility>

#include "cli/lobby/career_commands.hpp"
#include "cli/lobby/career_text.hpp"
#include "games/frontline/campaign/text.hpp"

namespace muster::cli {

LobbyConsole::LobbyConsole(int input, ConsoleOptions options, Show show)
    : input_(input), options_(std::move(options)), show_(std::move(show)), in_lobby_(options_.stays) {}

void LobbyConsole::note(const muster_event& event, client::Peer& peer) {
  switch (event.type) {
    case MUSTER_EVENT_ROOM: note_room(*event.as.room.state, peer); break;
    case MUSTER_EVENT_ANSWER: note_answer(event.as.answer); break;
    case MUSTER_EVENT_CHAT: show_(chat_line(event.as.chat)); break;
    case MUSTER_EVENT_LINK: link_up_ = event.as.link.up != 0; break;
    case MUSTER_EVENT_ENDED: note_end(event.as.ended, peer); break;
    case MUSTER_EVENT_NEXT_MATCH:
      shown_.clear();
      link_up_ = true;
      moving_on_ = false;
      unready_by_hand_ = false;
      briefed_mission_.clear();
      debriefed_ = false;
      break;
    default: break;
  }
}

void LobbyConsole::note_room(const muster_room& room, client::Peer& peer) {
  const bool by_readiness = room.options->start == MUSTER_START_WHEN_READY;
  const bool first = shown_.empty();
  in_lobby_ = in_lobby_ || by_readiness;
  show_changes(room);
  follow_mission(room, peer);
  if (first && input_.is_terminal()) show_("Type to chat; /help lists the commands.");
  // The end is awaited in the match itself, which this client may not have finished.
  if (awaited_.kind == Sequel::Kind::await_condition && room.phase != MUSTER_PHASE_OVER &&
      holds(awaited_.condition, room).value_or(false)) {
    awaited_ = {};
  }

  if (!options_.automatic) return;
  const bool is_awaited = by_readiness && room.phase == MUSTER_PHASE_SETUP && room.you->seat != MUSTER_NONE &&
                          room.you->ready == 0;
  if (is_awaited && readying_ == 0 && !unready_by_hand_) muster_client_ready(peer.client(), 1, &readying_);
  if (room.rematch_open != 0 && peer.report().ended) muster_client_rematch(peer.client(), nullptr);
}

void LobbyConsole::note_answer(const muster_answer& answer) {
  const bool is_mine = awaited_.kind == Sequel::Kind::await_answer && awaited_.request == answer.request;
  const bool was_readying = readying_ == answer.request;
  if (was_readying) readying_ = 0;
  if (answer.refusal != nullptr && (is_mine || was_readying))
    show_(fmt::format("Refused: {}.", answer.refusal));
  if (!is_mine) return;
  const std::string_view command = std::exchange(awaited_, {}).command;
  if (answer.refusal != nullptr) {
    moving_on_ = false;
  } else if (answer.directory != nullptr) {
    show_block(directory_text(*answer.directory));
  } else if (answer.career != nullptr) {
    note_career_answer(*answer.career, command);
  }
}

void LobbyConsole::note_career_answer(const muster_career_answer& answer, std::string_view command) {
  if (answer.career == nullptr) return;
  awaited_revision_ = answer.career->revision;
  if (command == "invite") show_block(invitation_text(answer.invitation, options_.server));
  if (command == "hangar") show_block(page_text(*answer.career, CareerPage::hangar).value_or("Done."));
}

void LobbyConsole::follow_mission(const muster_room& room, client::Peer& peer) {
  const bool new_mission = std::exchange(briefed_mission_, room.match->mission) != room.match->mission;
  if (const auto briefing = new_mission ? briefing_of(room) : ""; briefing && !briefing->empty())
    show_block(*briefing);
  if (!peer.report().ended || awaits_career(room, peer)) return;
  const bool counted =
      room.career != nullptr && std::string_view(room.career->last_match_id) == room.match_id;
  if (counted && !std::exchange(debriefed_, true))
    show_block(page_text(*room.career, CareerPage::debriefing).value_or("The result has been stored."));
  if (leaves_after_debriefing_) peer.leave();
}

// The room has yet to show the mission's result, or a change that this client has made.
bool LobbyConsole::awaits_career(const muster_room& room, const client::Peer& peer) const {
  if (room.career == nullptr) return false;
  return room.career->revision < awaited_revision_ || (peer.report().ended && room.career->in_mission != 0);
}

void LobbyConsole::note_end(const muster_ended& ended, client::Peer& peer) {
  const muster_room* const room = muster_client_room(peer.client());
  const bool somebody_may_ask =
      options_.has_page || !input_.ended() || awaited_.kind != Sequel::Kind::nothing;
  leaves_after_debriefing_ = room == nullptr || !(options_.stays || (in_lobby_ && somebody_may_ask));
  if (room == nullptr) {
    peer.leave();
    return;
  }
  if (*room->match->mission != '\0' && room->career == nullptr && ended.outcome_size > 0)
    show_block(frontline::campaign::result_text(view_of(ended.outcome, ended.outcome_size))
                   .value_or("The mission is over."));
  follow_mission(*room, peer);
  if (leaves_after_debriefing_) return;
  show_(fmt::format(
      "{} /rematch {}, and /quit leaves.",
      ended.winner != MUSTER_NONE ? fmt::format("Team {} has won.", ended.winner) : "Nobody has won.",
      room->career != nullptr ? "goes on to the next mission" : "plays again"));
  if (options_.automatic && room->rematch_open != 0) muster_client_rematch(peer.client(), nullptr);
}

void LobbyConsole::show_changes(const muster_room& room) {
  std::vector<RoomLine> lines = lines_of(room);
  for (const RoomLine& line : lines) {
    if (std::ranges::count(shown_, line.text, &RoomLine::text) == 0) show_(line.text + line.clock);
  }
  shown_ = std::move(lines);
}

void LobbyConsole::show_block(std::string_view lines) {
  show_(lines.substr(0, lines.find_last_not_of('\n') + 1));
}

bool LobbyConsole::is_waiting(const client::Peer& peer) {
  const muster_room* const room = muster_client_room(peer.client());
  if (room == nullptr) return true;
  if (awaited_.kind == Sequel::Kind::await_condition) {
    // The last frame and the room's new phase come in either order, and a rematch needs both.
    const bool is_over = peer.report().ended && room->phase == MUSTER_PHASE_OVER;
    if (awaited_.condition == phase_name(MUSTER_PHASE_OVER) ? is_over
                                                            : holds(awaited_.condition, *room).value_or(true))
      awaited_ = {};
  }
  // A person is told at once that the link is down; a script's lines are kept for later.
  const bool cut_off = (!link_up_ || moving_on_ || awaits_career(*room, peer)) && !input_.is_terminal();
  return awaited_.kind != Sequel::Kind::nothing || cut_off;
}

void LobbyConsole::serve(client::Peer& peer) {
  if (quitting_ || is_waiting(peer)) return;
  const auto line = input_.next();
  if (!line) {
    show_(fmt::format("Not done: {}.", line.error().message));
  } else if (*line) {
    has_read_ = true;
    obey(**line, peer);
  } else if (input_.ended() && peer.report().ended && !options_.stays && !options_.has_page && !moving_on_) {
    leaves_after_debriefing_ = true;
    follow_mission(*muster_client_room(peer.client()), peer);
  }
}

void LobbyConsole::obey(const std::string& line, client::Peer& peer) {
  auto sequel = carry_out(line, peer.client());
  if (!sequel) {
    show_(fmt::format("Not done: {}.", sequel.error().message));
    return;
  }
  switch (sequel->kind) {
    case Sequel::Kind::nothing: break;
    case Sequel::Kind::await_answer:
    case Sequel::Kind::await_condition: awaited_ = *sequel; break;
    case Sequel::Kind::show_help: show_block(command_help()); break;
    case Sequel::Kind::show_text: show_block(sequel->text); break;
    case Sequel::Kind::show_room:
      shown_.clear();
      show_changes(*muster_client_room(peer.client()));
      if (peer.report().first_tick) show_(fmt::format("At tick {}.", peer.report().tick));
      break;
    case Sequel::Kind::quit:
      quitting_ = true;
      peer.leave();
      break;
  }
  if (sequel->command == "rematch") moving_on_ = true;
  if (sequel->command == "ready" || sequel->command == "unready")
    unready_by_hand_ = sequel->command == "unready";
}

}  // namespace muster::cli

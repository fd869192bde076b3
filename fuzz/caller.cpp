#include "fuzz/caller.hpp"

#include <span>

#include "cli/lobby/career_text.hpp"
#include "cli/lobby/lobby_text.hpp"
#include "fuzz/quick_game.hpp"
#include "games/frontline/campaign/text.hpp"

namespace muster::fuzz {
namespace {

constexpr int max_events_at_once = 300;

void show(const muster_career& career) {
  cli::career_line(career);
  for (const auto page :
       {cli::CareerPage::map, cli::CareerPage::hangar, cli::CareerPage::market, cli::CareerPage::debriefing})
    cli::page_text(career, page);
}

void show(const muster_answer& answer) {
  if (answer.directory != nullptr) cli::directory_text(*answer.directory);
  if (answer.career == nullptr) return;
  cli::careers_table({answer.career->careers, answer.career->career_count});
  if (answer.career->career != nullptr) show(*answer.career->career);
}

void show(const muster_event& event) {
  switch (event.type) {
    case MUSTER_EVENT_ROOM: cli::lines_of(*event.as.room.state); break;
    case MUSTER_EVENT_CHAT: cli::chat_line(event.as.chat); break;
    case MUSTER_EVENT_ANSWER: show(event.as.answer); break;
    case MUSTER_EVENT_LAUNCH:
      frontline::campaign::briefing_text(view_of(event.as.launch.briefing, event.as.launch.briefing_size));
      break;
    case MUSTER_EVENT_ENDED:
      frontline::campaign::result_text(view_of(event.as.ended.outcome, event.as.ended.outcome_size));
      break;
    default: break;
  }
}

}  // namespace

Caller::Caller(client::ClientHandle client, Kind kind, std::function<Instant()> clock)
    : client_(client.get()), owned_(std::move(client)) {
  if (kind == Kind::other_game) return;
  client::PeerOptions options{.on_event = [](const muster_event& event) { show(event); },
                              .now = std::move(clock),
                              .stays_after_end = true};
  if (kind == Kind::peer_with_computer) options.computer = "builtin";
  peer_.emplace(std::move(owned_), quick_game(), std::move(options));
}

void Caller::poll() {
  for (int count = 0; count < max_events_at_once; ++count) {
    const muster_event* event = nullptr;
    if (peer_ ? !peer_->pump({}) : muster_client_poll(client_, 0, &event) != MUSTER_OK) return;
    if (peer_) continue;
    show(*event);
    play_other_game(*event);
  }
}

// Its checksum is the tick.
void Caller::play_other_game(const muster_event& event) const {
  if (event.type == MUSTER_EVENT_SAVE || event.type == MUSTER_EVENT_DUMP || event.type == MUSTER_EVENT_DESYNC)
    muster_client_report_state(client_, "state", 5);
  if (event.type != MUSTER_EVENT_FRAME) return;
  const muster_frame& frame = event.as.frame;
  Bytes all;
  for (const muster_order& order : std::span(frame.orders, frame.order_count))
    all += view_of(order.payload, order.payload_size);
  for (const muster_bytes& input : std::span(frame.inputs, frame.input_count))
    all += view_of(input.data, input.size);
  muster_client_report_checksum(client_, frame.tick, frame.tick);
}

}  // namespace muster::fuzz

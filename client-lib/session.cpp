// The part of Session that faces its caller.
#include "client-lib/session.hpp"

#include <utility>

#include "protocol/text.hpp"

namespace muster::client {

Session::Session(Instant now, SessionPlan plan, const protocol::Identity& identity,
                 protocol::Transport& transport)
    : plan_(std::move(plan)),
      tls_(protocol::Side::client, identity),
      transport_(transport),
      last_advanced_(now),
      last_heard_(now) {}

std::optional<Event> Session::next_event() {
  if (finished_) return std::nullopt;
  // What arrived before the link closed is still handed out, unless it is the cause.
  const bool discredited = closed_ && (closed_->reason == MUSTER_CLOSE_PROTOCOL_ERROR ||
                                       closed_->reason == MUSTER_CLOSE_DIFFERENT_CONTENT);
  if (!leaving_until_ && !discredited) {
    auto event = next_open_event();
    if (event && *event) return std::move(*event);
    if (!event) close(breakdown(event.error()));
  }
  if (!closed_) return std::nullopt;
  finished_ = true;
  return *closed_;
}

Result<std::optional<Event>> Session::next_open_event() {
  if (follower_) raise_desync();
  // Before anything can change the caller's state.
  if (auto request = next_state_request()) return request;
  for (;; move_to_rematch()) {
    while (!events_.empty()) {
      auto queued = std::move(events_.front());
      events_.pop_front();
      if (Event* event = std::get_if<Event>(&queued)) return std::move(*event);
      if (auto opened = open_bulk(std::get<PackedBulk>(queued).bytes); !opened || *opened) return opened;
    }
    if (!follower_) return std::nullopt;
    if (auto lag = std::exchange(lag_, std::nullopt)) return std::move(*lag);
    // With the link closed, nothing is gained by holding frames back.
    auto event = follower_->next_event(closed_ ? all_steps : allowed_);
    if (!event || *event || !rematch_is_due()) return event;
  }
}

std::optional<Event> Session::next_state_request() {
  if (!follower_) return std::nullopt;
  while (auto request = follower_->take_request()) {
    const bool known =
        request->kind() == v1::StateRequest::KIND_SAVE || request->kind() == v1::StateRequest::KIND_DUMP;
    if (!known || !votes() || connection_->upload_is_choked()) continue;
    asked_ = *request;
    return std::move(*request);
  }
  return std::nullopt;
}

void Session::finish_event() {
  if (!follower_) return;
  decline_request();
  finished_with_ = {.feed = follower_->feed(), .tick = follower_->tick()};
  orders_.note_applied(follower_->last_order());
}

Progress Session::progress() const {
  Progress progress = finished_with_;
  if (follower_ && follower_->feed() == progress.feed) {
    progress.bytes_received = follower_->bytes_received();
    progress.gaps = follower_->gaps();
  }
  return progress;
}

Outcome<> Session::say(std::string_view text, muster_audience audience) {
  if (text.size() > protocol::max_chat_bytes)
    return too_large("a line", text.size(), protocol::max_chat_bytes);
  if (closed_ || leaving_until_ || !joined_ || seeking_since_)
    return not_now("the client is not in a room now");
  v1::ClientMessage message;
  message.mutable_say()->set_text(printable(text));
  message.mutable_say()->set_to_team(audience == MUSTER_AUDIENCE_TEAM);
  message.mutable_say()->set_to_watchers(audience == MUSTER_AUDIENCE_WATCHERS);
  send(message);
  return {};
}

}  // namespace muster::client

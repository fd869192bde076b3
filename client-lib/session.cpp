// The part of Session that faces its caller.
#include "client-lib/session.hpp"

#include <utility>

#include "protocol/text.hpp"

namespace muster::client {

tl::unexpected<Failure> not_now(std::string why) {
  return tl::unexpected(Failure{MUSTER_ERROR_STATE, std::move(why)});
}

tl::unexpected<Failure> too_large(std::string_view what, std::size_t size, std::size_t limit) {
  return tl::unexpected(Failure{MUSTER_ERROR_ARGUMENT,
                                fmt::format("{} of {} bytes is over the limit of {}", what, size, limit)});
}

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
    if (!event) close_for_fault(event.error());
  }
  if (!closed_) return std::nullopt;
  finished_ = true;
  return *closed_;
}

Result<std::optional<Event>> Session::next_open_event() {
  for (;; move_to_rematch()) {
    while (!events_.empty()) {
      auto queued = std::move(events_.front());
      events_.pop_front();
      if (Event* event = std::get_if<Event>(&queued)) return std::move(*event);
      if (auto opened = open_bulk(std::get<PackedBulk>(queued).bytes); !opened || *opened) return opened;
    }
    if (!follower_) return std::nullopt;
    if (auto lag = std::exchange(lag_, std::nullopt)) return std::move(*lag);
    if (auto event = follower_->next_event(); !event || *event || !rematch_is_due()) return event;
  }
}

void Session::finish_event() {
  if (!follower_) return;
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

Outcome<OrderSequence> Session::submit(BytesView payload) {
  if (payload.size() > protocol::max_order_bytes)
    return too_large("an order", payload.size(), protocol::max_order_bytes);
  if (closed_ || leaving_until_) return not_now("the client is closed");
  if (!follower_) return not_now("the match has not begun");
  if (!joined_->has_seat()) return not_now("a watcher cannot give orders");
  if (follower_->over()) return not_now("the match is over");
  if (!orders_.has_room_for(payload))
    return tl::unexpected(Failure{MUSTER_ERROR_QUEUE_FULL, "1 MiB of orders is waiting for the server"});
  connection_->orders.append(orders_.add(payload, follower_->epoch()));
  return orders_.last();
}

Outcome<> Session::report_checksum(Tick tick, Checksum checksum) {
  if (!follower_ && seat_count_ && tick == 0) {
    check_launch(checksum);
    return {};
  }
  if (!follower_ || tick > follower_->tick())
    return not_now(fmt::format("tick {} has not been handed over", tick));
  const auto desync = follower_->check(tick, checksum);
  if (!desync) return {};
  events_.emplace_front(*desync);
  // A state that was given for an earlier desync must not pass for this one's.
  connection_->offer_state(nullptr);
  v1::ClientMessage message;
  message.mutable_desync()->set_feed(raw(follower_->feed()));
  message.mutable_desync()->set_tick(tick);
  message.mutable_desync()->set_checksum(raw(checksum));
  message.mutable_desync()->set_halted_at(follower_->tick());
  if (follower_->feed() != FeedId::none) send(message);
  return {};
}

void Session::check_launch(Checksum checksum) {
  if (!launch_checksum_ || checksum == launch_checksum_) return;
  v1::ClientMessage message;
  message.mutable_leave()->set_different_content(true);
  send(message);
  close({MUSTER_CLOSE_DIFFERENT_CONTENT,
         "this client's content differs from the server's: it builds another match from the same launch. Use "
         "an "
         "unchanged copy of the game, or follow the record feed"});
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

Outcome<> Session::report_state(BytesView state) {
  if (state.size() > protocol::max_bulk_bytes)
    return too_large("a state", state.size(), protocol::max_bulk_bytes);
  if (!follower_ || !follower_->desynced()) return not_now("there is no desync to explain");
  v1::Bulk bulk;
  bulk.mutable_snapshot()->set_state(Bytes(state));
  if (!closed_) connection_->offer_state(protocol::pack(bulk));
  return {};
}

}  // namespace muster::client

#include "client-lib/events.hpp"

#include <utility>

#include "protocol/text.hpp"

namespace muster::client {

const muster_event& HeldEvent::hold(Event event) {
  event_ = std::move(event);
  view_ = {};
  view_.size = sizeof view_;
  std::visit([this](const auto& held) { show(held); }, event_);
  return view_;
}

// The server's words end up on somebody's terminal.
const char* HeldEvent::safe_text(std::string_view text) {
  text_ = printable(text, 2000);
  return text_.c_str();
}

void HeldEvent::show(const Joined& joined) {
  view_.type = MUSTER_EVENT_JOINED;
  view_.as.joined = {
      .room = safe_text(joined.joined.room()),
      .server_key = joined.server_key.c_str(),
      .seat = joined.joined.has_seat() ? static_cast<std::int32_t>(joined.joined.seat()) : MUSTER_NONE,
      .open_seats = joined.joined.open_seats(),
  };
}

void HeldEvent::show(const v1::Launch& launch) {
  message_ = launch.SerializeAsString();
  view_.type = MUSTER_EVENT_LAUNCH;
  view_.as.launch = {
      .game = safe_text(launch.game()),
      .rules_version = launch.rules_version(),
      .tick_us = launch.tick_us(),
      .seed = launch.settings().seed(),
      .seat_count = static_cast<std::uint32_t>(launch.settings().seats_size()),
      .message = message_.data(),
      .message_size = message_.size(),
  };
}

void HeldEvent::show(const v1::Snapshot& snapshot) {
  view_.type = MUSTER_EVENT_SNAPSHOT;
  view_.as.snapshot = {
      .tick = snapshot.tick(),
      .checksum = snapshot.checksum(),
      .state = snapshot.state().data(),
      .state_size = snapshot.state().size(),
      .last_orders = snapshot.last_orders().data(),
      .seat_count = static_cast<std::uint32_t>(snapshot.last_orders_size()),
      .last = snapshot.has_ending() ? 1 : 0,
  };
}

void HeldEvent::show(const FrameAt& frame) {
  orders_.clear();
  for (const v1::Order& order : frame.frame.orders()) {
    orders_.push_back({order.seat(), order.sequence(), order.payload().data(), order.payload().size()});
  }
  view_.type = MUSTER_EVENT_FRAME;
  view_.as.frame = {
      .tick = frame.tick,
      .checksum = frame.frame.checksum(),
      .orders = orders_.data(),
      .order_count = orders_.size(),
      .last = frame.frame.has_ending() ? 1 : 0,
  };
}

void HeldEvent::show(const v1::OrderRefused& refused) {
  view_.type = MUSTER_EVENT_ORDER_REFUSED;
  view_.as.order_refused = {refused.sequence(), safe_text(refused.text())};
}

void HeldEvent::show(const muster_desync& desync) {
  view_.type = MUSTER_EVENT_DESYNC;
  view_.as.desync = desync;
}

void HeldEvent::show(const muster_ended& ended) {
  view_.type = MUSTER_EVENT_ENDED;
  view_.as.ended = ended;
}

void HeldEvent::show(const Closed& closed) {
  view_.type = MUSTER_EVENT_CLOSED;
  view_.as.closed = {closed.reason, closed.server_reason, safe_text(closed.text)};
}

}  // namespace muster::client

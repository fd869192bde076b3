#include "server/page_session.hpp"

#include "protocol/content.hpp"
#include "protocol/record_reader.hpp"
#include "protocol/text.hpp"
#include "protocol/v1/datagram.pb.h"
#include "server/order_queue.hpp"

namespace muster::server {

static_assert(int{v1::ToPage::kUpdateFieldNumber} == int{v1::FeedItem::kUpdateFieldNumber},
              "a feed's items are sent to a page as they are");

std::optional<v1::ClientMessage> PageSession::receive(Instant now, BytesView bytes) {
  auto from_page = protocol::parse<v1::FromPage>(bytes);
  if (!from_page) close_for(v1::Goodbye::REASON_BAD_MESSAGE, "a message is not a valid muster.v1.FromPage");
  if (closed()) return std::nullopt;
  note_heard(now);

  v1::ClientMessage message;
  switch (from_page->body_case()) {
    case v1::FromPage::kHello:
      if (!take_key(from_page->hello())) return std::nullopt;
      *message.mutable_hello() = from_page->hello().hello();
      break;
    case v1::FromPage::kJoin:
      *message.mutable_join() = from_page->join();
      message.mutable_join()->set_feed(v1::FEED_RECORDS);
      break;
    case v1::FromPage::kDesync: *message.mutable_desync() = from_page->desync(); break;
    case v1::FromPage::kSay: *message.mutable_say() = from_page->say(); break;
    case v1::FromPage::kLobbyRequest: *message.mutable_lobby_request() = from_page->lobby_request(); break;
    case v1::FromPage::kLeave: message.mutable_leave(); break;
    case v1::FromPage::kOrder: take_order(std::move(*from_page->mutable_order())); return std::nullopt;
    case v1::FromPage::kProgress: take_progress(now, from_page->progress()); return std::nullopt;
    case v1::FromPage::BODY_NOT_SET: return std::nullopt;
  }
  return message;
}

bool PageSession::take_key(const v1::PageHello& hello) {
  if (hello.secret().size() != secret_bytes) {
    close_for(v1::Goodbye::REASON_BAD_MESSAGE, fmt::format("a page's secret must be {} bytes", secret_bytes));
    return false;
  }
  // The label keeps it apart from the digest of any public key.
  if (!key_)
    key_ = protocol::Fingerprint::parse(to_hex(protocol::digest_of("muster page secret " + hello.secret())))
               .value();
  return true;
}

void PageSession::take_order(v1::Order order) {
  order_bytes_ += order.ByteSizeLong() + OrderQueue::overhead_bytes;
  if (order_bytes_ > max_waiting_order_bytes) {
    close_for(v1::Goodbye::REASON_BAD_MESSAGE, "over 1 MiB of orders is waiting");
    return;
  }
  note_last_order(order.sequence());
  orders_.push_back(std::move(order));
}

std::optional<v1::Order> PageSession::next_order() {
  if (closed() || orders_.empty()) return std::nullopt;
  v1::Order order = std::move(orders_.front());
  orders_.pop_front();
  order_bytes_ -= order.ByteSizeLong() + OrderQueue::overhead_bytes;
  return order;
}

void PageSession::take_progress(Instant now, const v1::PageProgress& progress) {
  if (timed_ping_ && progress.ping() >= timed_ping_->first)
    round_trip_ = now - std::exchange(timed_ping_, std::nullopt)->second;
  note_last_order(progress.last_order());
  v1::ClientDatagram acknowledgement;
  acknowledgement.set_feed_number(progress.feed_number());
  acknowledgement.set_tick(progress.tick());
  feed().acknowledge(now, acknowledgement);
  send_frames(now);
}

void PageSession::send(const v1::ServerMessage& message) {
  v1::ToPage to_page;
  if (message.has_joined()) *to_page.mutable_joined() = message.joined();
  if (message.has_order_refused()) *to_page.mutable_order_refused() = message.order_refused();
  if (message.has_chat()) *to_page.mutable_chat() = message.chat();
  if (message.has_lobby_answer()) *to_page.mutable_lobby_answer() = message.lobby_answer();
  if (message.has_room_state()) *to_page.mutable_room_state() = message.room_state();
  if (message.has_goodbye()) *to_page.mutable_goodbye() = message.goodbye();
  if (to_page.body_case() != v1::ToPage::BODY_NOT_SET) socket_->send(to_page.SerializeAsString());
}

void PageSession::send_bulk(protocol::PackedBulk bulk) {
  v1::Bulk unpacked = protocol::unpack(*bulk).value();
  v1::ToPage to_page;
  if (unpacked.has_offer()) {
    to_page.mutable_launch()->Swap(unpacked.mutable_offer()->mutable_launch());
    // A page fetches its scenery instead.
    note_content_request();
  } else {
    to_page.mutable_snapshot()->Swap(unpacked.mutable_snapshot());
  }
  socket_->send(to_page.SerializeAsString());
}

void PageSession::send_frames(Instant /*now*/) {
  if (closed() || !transfers_idle()) return;
  protocol::RecordReader items(protocol::max_bulk_bytes);
  items.append(feed().take_all());
  while (const auto item = items.next_record().value()) socket_->send(Bytes(*item));
}

void PageSession::send_seat_links(Instant /*now*/, std::span<const v1::SeatLink> links) {
  ping_.mutable_seats()->Assign(links.begin(), links.end());
}

void PageSession::keep_alive(Instant now) {
  send_frames(now);
  if (now < next_ping_ || !person()) return;
  next_ping_ = now + ping_interval;
  ping_.set_number(ping_.number() + 1);
  ping_.set_last_logged_order(last_logged_order());
  if (!timed_ping_) timed_ping_ = {ping_.number(), now};
  v1::ToPage to_page;
  *to_page.mutable_ping() = ping_;
  socket_->send(to_page.SerializeAsString());
}

}  // namespace muster::server

// The part of Session that turns what the server sends into events.
#include <algorithm>
#include <utility>

#include "client-lib/session.hpp"
#include "protocol/v1/datagram.pb.h"

namespace muster::client {

Result<> Session::receive_messages(Instant now) {
  while (!closed_ && !connection_->lost) {
    const auto message = connection_->link.messages().next<v1::ServerMessage>();
    if (!message) return pass_on(message);
    if (!*message) break;
    if (events_.size() >= max_queued_events) return fail("over {} events are waiting", max_queued_events);
    if (auto handled = handle(now, **message); !handled) return handled;
    if (!(*message)->has_goodbye()) note_heard(now);
  }
  return {};
}

Result<> Session::handle(Instant now, const v1::ServerMessage& message) {
  switch (message.body_case()) {
    case v1::ServerMessage::kWelcome:
      // Whatever is on disk, a later link must lead to the same server.
      plan_.pin = connection_->link.peer();
      if (const auto remember = std::exchange(plan_.remember_key, {})) {
        if (const auto kept = remember(*plan_.pin); !kept)
          close({MUSTER_CLOSE_SYSTEM_ERROR, kept.error().message});
      }
      break;
    case v1::ServerMessage::kGoodbye: {
      const v1::Goodbye::Reason reason = message.goodbye().reason();
      Closed why{MUSTER_CLOSE_BY_SERVER, message.goodbye().text(), reason};
      // A room that had not launched is gone until its creator is back too.
      const bool too_early = reason == v1::Goodbye::REASON_NO_SUCH_ROOM && !launched_;
      if (too_early || reason == v1::Goodbye::REASON_TIMED_OUT ||
          reason == v1::Goodbye::REASON_SERVER_RESTARTING) {
        lose_link(now, std::move(why));
      } else {
        close(std::move(why));
      }
      break;
    }
    case v1::ServerMessage::kJoined: return handle_joined(message.joined());
    case v1::ServerMessage::kBulkChunk: return handle_chunk(message.bulk_chunk());
    case v1::ServerMessage::kOrderRefused: events_.emplace_back(message.order_refused()); break;
    case v1::ServerMessage::kChat: handle_chat(message.chat()); break;
    case v1::ServerMessage::kStateRequest: connection_->note_state_request(message.state_request()); break;
    case v1::ServerMessage::kBulkReceipt: return connection_->note_receipt(message.bulk_receipt());
    case v1::ServerMessage::kLobbyAnswer: return handle_answer(message.lobby_answer());
    case v1::ServerMessage::kRoomState: return handle_room(message.room_state());
    case v1::ServerMessage::kDisagreement: handle_disagreement(message.disagreement()); break;
    // From a later release, which expects to be passed over.
    case v1::ServerMessage::BODY_NOT_SET: break;
  }
  return {};
}

Result<> Session::handle_joined(const v1::Joined& joined) {
  const bool again = connection_->joined;
  // The caller builds its game from the launch, for the feed that it was last told of.
  const bool launch_offered = launched_ || connection_->download || queued_bulks() > 0;
  if (plan_.browses || (again && launch_offered) || joined.seat() >= protocol::max_seats ||
      !v1::Feed_IsValid(joined.feed())) {
    return fail("Joined is out of place");
  }
  if (launched_ && (joined.match_id() != joined_->match_id() || joined.has_seat() != joined_->has_seat() ||
                    joined.seat() != joined_->seat() || joined.feed() != joined_->feed())) {
    return fail("it gives a returning client another match, seat or feed");
  }
  if (joined_ && !again) ++reconnects_;
  if (again) {
    // After a lost link, the client asks for the place that it has now.
    plan_.join.set_role(joined.has_seat() ? v1::Join::ROLE_PLAYER : v1::Join::ROLE_WATCHER);
    plan_.join.clear_seat();
    orders_ = {};
  }
  moving_ = false;
  if (joined_ && (joined_->epoch() != joined.epoch() || joined_->match_id() != joined.match_id()))
    chat_heard_.clear();
  joined_ = joined;
  connection_->joined = true;
  connection_->watches_frames = !joined.has_seat() && joined.feed() == v1::FEED_LOCKSTEP;
  connection_->orders = orders_.resend_after(joined.last_order());
  if (!launched_) events_.emplace_back(Joined{joined, connection_->link.peer()->hex()});
  return {};
}

void Session::handle_chat(const v1::Chat& chat) {
  constexpr std::size_t max_remembered = 256;
  if (chat.number() != 0 && std::ranges::count(chat_heard_, chat.number()) > 0) return;
  if (chat_heard_.size() == max_remembered) chat_heard_.pop_front();
  chat_heard_.push_back(chat.number());
  events_.emplace_back(chat);
}

std::ptrdiff_t Session::queued_bulks() const {
  return std::ranges::count_if(events_,
                               [](const auto& queued) { return std::holds_alternative<PackedBulk>(queued); });
}

Result<> Session::handle_chunk(const v1::BulkChunk& chunk) {
  if (!connection_->joined) return fail("a bulk transfer came before Joined");
  auto whole = connection_->bulk.receive(chunk);
  if (!whole) return pass_on(whole);
  if (*whole && connection_->download) {
    // Small files come many at a time, and must not count as piling up.
    auto opened = open_bulk(**whole);
    if (!opened) return pass_on(opened);
    if (*opened) events_.emplace_back(std::move(**opened));
  } else if (*whole) {
    if (queued_bulks() >= max_queued_bulks) return fail("bulk transfers are piling up");
    events_.emplace_back(PackedBulk{std::move(**whole)});
  }
  v1::ClientMessage message;
  *message.mutable_bulk_receipt() = connection_->bulk.receipt();
  send(message);
  return {};
}

Result<> Session::receive_datagram(Instant now, BytesView packet) {
  const auto plaintext = connection_->link.open_datagram(packet);
  if (!plaintext) return {};  // Anybody could have sent it.
  note_heard(now);
  connection_->loss.note(read_little_endian<std::uint32_t>(packet));
  const auto datagram = protocol::parse<v1::ServerDatagram>(*plaintext);
  if (!datagram) return fail("a datagram is not a valid muster.v1.ServerDatagram");
  if (!connection_->orders.acknowledge(datagram->orders_received()))
    return fail("it acknowledges orders that were never sent");
  orders_.note_logged(datagram->last_logged_order());
  if (launched_ && datagram->seat_links_size() == launch_.settings().seats_size()) {
    lag_.emplace();
    for (const v1::SeatLink& link : datagram->seat_links())
      lag_->seats.push_back({link.sync(), link.ticks_behind(), link.ping_ms()});
  }
  if (follower_)
    follower_->receive(FeedId{datagram->feed_number()}, {datagram->offset(), datagram->frames()});
  return {};
}

Result<std::optional<Event>> Session::open_bulk(BytesView packed) {
  auto bulk = protocol::unpack(packed);
  if (!bulk) return pass_on(bulk);
  const auto finish = [this] { return finish_download(); };
  if (bulk->has_offer()) return begin_download(std::move(*bulk->mutable_offer())).map(finish);
  if (bulk->has_content()) {
    if (!connection_->download) return fail("it sends content that was not asked for");
    return connection_->download->receive(std::move(*bulk->mutable_content()->mutable_data())).map(finish);
  }
  if (!bulk->has_snapshot()) return std::nullopt;
  if (!launched_) return fail("a snapshot came before the launch");
  return open_snapshot(std::move(*bulk->mutable_snapshot()));
}

Result<std::optional<Event>> Session::open_snapshot(v1::Snapshot snapshot) {
  if (snapshot.continues()) {
    if (!follower_ || !terms().relayed()) return fail("a snapshot continues nothing");
    reports_.note_new_feed();
    return follower_->resume(snapshot, joined_->epoch()).map([] { return std::optional<Event>(); });
  }
  auto follower = Follower::begin(snapshot, *joined_, launch_.settings(), tally_);
  if (!follower) return pass_on(follower);
  const bool begins_again = follower_ && terms().relayed() && snapshot.state().empty();
  reports_.note_snapshot(snapshot.tick(), follower_ && !follower_->desynced());
  SnapshotFor event{cause_of_snapshot(), std::move(snapshot)};
  if (follower_) {
    pacer_->restart();
  } else {
    pacer_.emplace(believable_tick(launch_.tick_us()) *
                   (joined_->feed() == v1::FEED_RECORDS ? protocol::ticks_per_update : 1U));
  }
  if (allowed_ != all_steps) allowed_ = 0;
  follower_ = std::move(*follower);
  if (!begins_again) return event;
  events_.emplace_front(std::move(event));
  return launch_event(launch_, true);
}

LaunchFor Session::launch_event(v1::Launch launch, bool again) const {
  return {std::move(launch), joined_->has_seat() ? std::optional(Seat{joined_->seat()}) : std::nullopt,
          again};
}

muster_snapshot_cause Session::cause_of_snapshot() const {
  if (!follower_) return MUSTER_SNAPSHOT_FIRST;
  if (follower_->epoch() != joined_->epoch()) return MUSTER_SNAPSHOT_SERVER_RESTARTED;
  if (follower_->desynced()) return MUSTER_SNAPSHOT_REPAIR;
  return follower_->feed() == FeedId::none ? MUSTER_SNAPSHOT_RECONNECTED : MUSTER_SNAPSHOT_BEHIND;
}

Result<> Session::begin_download(v1::LaunchOffer offer) {
  const auto seats = static_cast<std::size_t>(offer.launch().settings().seats_size());
  if (connection_->download || launched_ || seats > protocol::max_seats || joined_->seat() >= seats)
    return fail("a launch is out of place, or lacks this seat");
  const bool comparable = offer.has_checksum() && joined_->feed() != v1::FEED_RECORDS &&
                          !offer.launch().settings().terms().relayed();
  launch_ = offer.launch();
  launch_checksum_ = comparable ? std::optional(Checksum{offer.checksum()}) : std::nullopt;
  auto download = LaunchDownload::begin(std::move(offer), plan_.cache);
  if (!download) return pass_on(download);
  connection_->download = std::move(*download);
  v1::ClientMessage message;
  *message.mutable_content_request() = connection_->download->request();
  send(message);
  return {};
}

// The launch, once all its content is here.
std::optional<Event> Session::finish_download() {
  if (!connection_->download->complete()) return std::nullopt;
  v1::Launch launch = connection_->download->take();
  connection_->download.reset();
  launched_ = true;
  return launch_event(std::move(launch), false);
}

}  // namespace muster::client

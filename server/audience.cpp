#include "server/audience.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "protocol/text.hpp"

namespace muster::server {

Audience::Audience(Context& context, std::string room, std::size_t seats)
    : context_(context), room_(std::move(room)) {
  for (std::uint32_t seat = 0; seat < seats; ++seat) queues_.emplace_back(Seat{seat});
}

void Audience::add(Session& session, std::optional<Seat> seat) {
  for (Member& member : members_) {
    if (!seat || member.seat != seat) continue;
    member.seat.reset();
    member.session->close_for(
        v1::Goodbye::REASON_REPLACED,
        "another client took this seat with the same key and name; a second player needs a "
        "data directory of their own");
  }
  members_.insert(seat ? members_.begin() : members_.end(), {&session, seat});
}

std::optional<Seat> Audience::remove(const Session& session) {
  const std::optional<Seat> seat = member_of(session).seat;
  std::erase_if(members_, [&](const Member& member) { return member.session == &session; });
  return seat;
}

void Audience::close_all(const lobby::Refusal& why) {
  for (const Member& member : members_) member.session->close(why);
}

std::size_t Audience::watchers() const {
  return static_cast<std::size_t>(std::ranges::count(members_, std::optional<Seat>{}, &Member::seat));
}

Audience::Member& Audience::member_of(const Session& session) {
  const auto member = std::ranges::find(members_, &session, &Member::session);
  assert(member != members_.end());
  return *member;
}

void Audience::take_orders(Session& session) {
  if (session.has_orders()) take_orders(member_of(session));
}

void Audience::take_orders(Member& member) {
  Session& session = *member.session;
  if (!member.seat) {
    session.close_for(v1::Goodbye::REASON_BAD_REQUEST, "a watcher cannot give orders");
    return;
  }
  OrderQueue& queue = queues_[raw(*member.seat)];
  while (!queue.full()) {
    auto order = session.next_order();
    if (!order) return;
    if (const auto accepted = queue.accept(std::move(*order)); !accepted) {
      session.close_for(v1::Goodbye::REASON_BAD_MESSAGE, accepted.error().message);
    }
  }
}

std::vector<v1::Order> Audience::orders_for_frame(bool last) {
  std::vector<v1::Order> orders;
  for (OrderQueue& queue : queues_) {
    if (last) {
      queue.take_all(orders);
    } else {
      queue.take_for_tick(orders);
    }
  }
  for (Member& member : members_) {
    if (member.session->has_orders()) take_orders(member);
  }
  return orders;
}

void Audience::publish(Instant now, const SealedFrame& sealed, Duration tick_interval) {
  for (const protocol::DeclinedOrder& declined : sealed.declined) {
    tell_of_refusal(sealed.frame.orders(static_cast<int>(declined.index)), declined.reason);
  }
  const Bytes record = protocol::as_record(sealed.frame);
  Tick stagger = sealed.tick;
  for (const Member& member : members_) {
    Session& session = *member.session;
    if (session.feed().too_far_behind(now, sealed.tick, tick_interval, queues_.size())) {
      context_.log.info("fell_behind",
                        {{"room", room_}, {"name", session.person()->name}, {"tick", sealed.tick}});
      session.feed().cut_adrift();
    }
    session.feed().append(record);
    const bool watchers_turn = ++stagger % watcher_batch_ticks == 0 || session.feed().has_full_round();
    if (member.seat || watchers_turn || sealed.frame.has_ending()) session.send_frames(now);
  }
}

void Audience::tell_of_refusal(const v1::Order& order, const std::string& reason) {
  ++context_.statistics.orders_refused;
  context_.log.debug(
      "order_refused",
      {{"room", room_}, {"seat", order.seat()}, {"order", order.sequence()}, {"reason", reason}});
  const auto player = std::ranges::find(members_, Seat{order.seat()}, &Member::seat);
  if (player == members_.end()) return;
  v1::ServerMessage message;
  message.mutable_order_refused()->set_sequence(order.sequence());
  // A game may quote the order, and a message that is too long or not UTF-8 would break the link.
  message.mutable_order_refused()->set_text(printable(reason));
  player->session->send(message);
}

void Audience::note_desync(Session& session, const v1::Desync& desync) {
  // One report for each snapshot, or a client could fill the log. A report about an earlier feed is moot.
  if (!session.feed().runs_as(FeedId{desync.feed()})) return;
  member_of(session).desynced = true;
  session.feed().cut_adrift();
  ++context_.statistics.desyncs;
  context_.log.warning("desync", {{"room", room_},
                                  {"name", session.person()->name},
                                  {"tick", desync.tick()},
                                  {"client_checksum", to_hex(Checksum{desync.checksum()})}});
}

bool Audience::wants_snapshot(Instant now) const {
  return std::ranges::any_of(members_,
                             [now](const Member& member) { return member.session->ready_for_snapshot(now); });
}

void Audience::send_snapshot(Instant now, FeedId feed, Tick tick, const protocol::PackedBulk& snapshot) {
  for (Member& member : members_) {
    if (!member.session->ready_for_snapshot(now)) continue;
    member.session->feed().begin(now, feed, tick);
    member.session->send_bulk(snapshot);
    if (std::exchange(member.desynced, false)) ++context_.statistics.repairs;
  }
}

void Audience::send_to_all(const protocol::PackedBulk& bulk) {
  for (const Member& member : members_) member.session->send_bulk(bulk);
}

bool Audience::loaded(bool watchers_too) const {
  return std::ranges::all_of(members_, [&](const Member& member) {
    return (!member.seat && !watchers_too) || member.session->feed().streaming();
  });
}

bool Audience::players_settled(Instant now, Tick tick) const {
  return std::ranges::all_of(members_, [&](const Member& member) {
    const Session& session = *member.session;
    return !member.seat || !session.heard_lately(now) ||
           (session.feed().reached(tick) && session.last_order() <= last_order_of(*member.seat));
  });
}

}  // namespace muster::server

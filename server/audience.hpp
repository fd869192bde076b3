#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "server/context.hpp"
#include "server/order_queue.hpp"
#include "server/session.hpp"

namespace muster::server {

// The players and watchers of one room: their orders come in here, and frames and snapshots go out.
class Audience {
 public:
  // Watchers are sent one batch in this many ticks, and not all on the same one. A batch that fills a
  // round goes at once.
  static constexpr Tick watcher_batch_ticks = 3;

  Audience(Context& context, std::string room, std::size_t seats);

  // A seat's newer connection replaces its older one.
  void add(Session& session, std::optional<Seat> seat);
  // The seat that it leaves without a connection, if any.
  std::optional<Seat> remove(const Session& session);
  void close_all(const lobby::Refusal& why);
  bool empty() const { return members_.empty(); }
  std::size_t watchers() const;

  void take_orders(Session& session);
  OrderSequence last_order_of(Seat seat) const { return queues_[raw(seat)].last_accepted(); }
  // For a seat that changes hands.
  void forget_orders(Seat seat) { queues_[raw(seat)] = OrderQueue(seat); }
  std::vector<v1::Order> orders_for_frame(bool last);
  void publish(Instant now, const SealedFrame& sealed, Duration tick_interval);

  void note_desync(Session& session, const v1::Desync& desync);
  bool wants_snapshot(Instant now) const;
  void send_snapshot(Instant now, FeedId feed, Tick tick, const protocol::PackedBulk& snapshot);
  void send_to_all(const protocol::PackedBulk& bulk);

  bool loaded(bool watchers_too) const;
  // Every player who is still there has finished with the tick, and all their orders have arrived.
  bool players_settled(Instant now, Tick tick) const;

 private:
  struct Member {
    Session* session = nullptr;
    std::optional<Seat> seat;
    bool desynced = false;
  };

  Member& member_of(const Session& session);
  void take_orders(Member& member);
  void tell_of_refusal(const v1::Order& order, const std::string& reason);

  Context& context_;
  std::string room_;
  std::vector<Member> members_;  // Players first.
  std::vector<OrderQueue> queues_;
};

}  // namespace muster::server

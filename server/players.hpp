#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/audience.hpp"
#include "server/context.hpp"
#include "server/order_queue.hpp"
#include "server/session.hpp"

namespace muster::server {

// A room's human seats, which outlive their connections: orders come in here, and absence is noticed.
class Players {
 public:
  // A connection that is silent for so long counts as away.
  static constexpr Duration max_silence_when_here = std::chrono::seconds(3);

  // The ledger is that of the state from which the match goes on.
  Players(Instant now, Context& context, std::string room, const v1::MatchSettings& settings,
          const protocol::Ledger& ledger);

  // Fails for a client that returns after another with its key has taken over.
  lobby::Verdict<> check_not_replaced(const Session& session, Seat seat) const;
  // A seat's newer connection replaces its older one.
  void connect(Instant now, Session& session, Seat seat);
  // The seat that it leaves without a connection, if any.
  std::optional<Seat> disconnect(const Session& session);
  // For a seat that changes hands.
  void forget_orders(Seat seat) { places_[raw(seat)].queue = OrderQueue(seat); }

  void take_orders(Session& session);
  OrderSequence last_order_of(Seat seat) const { return places_[raw(seat)].queue.last_accepted(); }
  // For the last tick, no order is held back.
  TickInput input_for_tick(Instant now, bool last);
  void tell_of_refusals(const SealedFrame& sealed);
  void tell_of_logged_orders(std::span<const OrderSequence> logged);

  // Empty if every seat is a computer's.
  std::vector<v1::SeatLink> links(Tick tick, const Audience& audience) const;
  // Everybody whom the match last knew to be here is connected.
  bool all_back() const;
  // Every player who is still there has finished with the tick, and all their orders have arrived.
  bool settled(Instant now, Tick tick) const;

 private:
  struct Place {
    Seat seat;
    bool human = false;
    OrderQueue queue;
    v1::Presence presence{};
    Instant last_here{};
    Session* session = nullptr;
    std::uint64_t instance = 0;  // Of its last connection.
  };

  static void take_orders(Place& place);
  v1::Presence presence_at(Instant now, Place& place) const;

  Context& context_;
  std::string room_;
  std::vector<Place> places_;
};

}  // namespace muster::server

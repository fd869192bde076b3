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

lobby::Refusal seat_taken_over();

// A match's human seats, which outlive their connections: orders come in here, and absence is noticed.
class Players {
 public:
  // A connection that is silent for so long counts as away.
  static constexpr Duration max_silence_when_here = std::chrono::seconds(3);
  // For so long, one who is away is still awaited for a relayed match's result.
  static constexpr Duration max_absence_with_a_say = std::chrono::seconds(30);

  // The ledger is that of the state from which the match goes on.
  Players(Instant now, Context& context, std::string room, const v1::Launch& launch,
          const protocol::Ledger& ledger);

  // Fails for a client that returns after another with its key has taken over.
  lobby::Verdict<> check_not_replaced(const Session& session, Seat seat) const;
  // A seat's newer connection replaces its older one.
  void connect(Instant now, Session& session, Seat seat);
  void disconnect(const Session& session);
  // Its player has been kicked, so a stand-in need not wait for them.
  void give_up_on(Seat seat) { places_[raw(seat)].given_up = true; }

  // While it holds, orders use up their numbers and do nothing.
  void refuse_orders(bool refusing) { refusing_ = refusing; }
  // From the server, outside the seat's numbering.
  void order_for(Seat seat, Bytes payload);
  void take_orders(Session& session);
  OrderSequence last_order_of(Seat seat) const { return places_[raw(seat)].queue.last_accepted(); }
  // For the last tick, no order is held back.
  TickInput input_for_tick(Instant now, bool last);
  void tell_of_refusals(const SealedFrame& sealed);
  void tell_of_logged_orders(std::span<const OrderSequence> logged);

  // Empty if every seat is a computer's.
  std::vector<v1::SeatLink> links(Tick tick, const Audience& audience) const;
  bool has_loaded(Seat seat) const { return has_loaded(places_[raw(seat)]); }
  std::size_t count_loaded() const;
  // The seats whose players have not left, been kicked, or been away for long.
  std::vector<Seat> not_gone(Instant now) const;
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
    bool given_up = false;
    bool left = false;
  };

  static bool has_loaded(const Place& place);
  void take_orders(Place& place) const;
  v1::Presence presence_at(Instant now, Place& place) const;

  Context& context_;
  std::string room_;
  bool has_stand_in_;
  Duration tick_length_;
  std::vector<Place> places_;
  std::vector<v1::Order> servers_orders_;
  bool refusing_ = false;
};

}  // namespace muster::server

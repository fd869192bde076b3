#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "protocol/ids.hpp"
#include "protocol/limits.hpp"
#include "protocol/repeating_stream.hpp"

namespace muster::client {

// The orders that this client has given, kept until the server has them on its disk. A new link, and a server
// that has lost its last moments, are sent what they lack from here.
class OrderBook {
 public:
  static constexpr std::size_t max_waiting_bytes = protocol::mib;
  // Past this, as when the server's disk is failing, the oldest of those that have been applied are let go.
  static constexpr std::size_t max_kept_bytes = 4 * protocol::mib;

  OrderSequence last() const { return last_; }
  bool has_room_for(BytesView payload) const;
  // Returns its record in the order stream.
  BytesView add(BytesView payload, std::uint32_t epoch);

  void note_applied(OrderSequence through) { applied_ = through; }
  void note_logged(OrderSequence through);
  // A stream of all that follows the last order which the server holds.
  protocol::StreamSender resend_after(OrderSequence held);

 private:
  struct Entry {
    Bytes record;
    std::uint64_t offset;  // Among all the records ever added.
  };

  OrderSequence last_let_go() const { return last_ - static_cast<OrderSequence>(entries_.size()); }
  std::uint64_t bytes_after(OrderSequence sequence) const;

  std::deque<Entry> entries_;  // Without gaps, up to last_.
  std::uint64_t bytes_added_ = 0;
  OrderSequence last_ = 0;
  OrderSequence applied_ = 0;
};

}  // namespace muster::client

#include "client-lib/order_book.hpp"

#include <algorithm>

#include "protocol/v1/match.pb.h"

namespace muster::client {

bool OrderBook::has_room_for(BytesView payload) const {
  return bytes_after(applied_) + payload.size() <= max_waiting_bytes;
}

BytesView OrderBook::add(BytesView payload, std::uint32_t epoch) {
  while (bytes_after(0) > max_kept_bytes) entries_.pop_front();
  v1::Order order;
  order.set_sequence(++last_);
  order.set_payload(Bytes(payload));
  order.set_epoch(epoch);
  const Entry& entry = entries_.emplace_back(Entry{protocol::as_record(order), bytes_added_});
  bytes_added_ += entry.record.size();
  return entry.record;
}

void OrderBook::note_logged(OrderSequence through) {
  while (!entries_.empty() && last_let_go() < through) entries_.pop_front();
}

protocol::StreamSender OrderBook::resend_after(OrderSequence held) {
  protocol::StreamSender stream;
  // An earlier run of this client gave the orders up to there, or this one has given none.
  if (held > last_ || bytes_added_ == 0) {
    entries_.clear();
    last_ = held;
  }
  // The server has lost what this client no longer has, or never had. Their numbers are used up.
  OrderSequence sent = held;
  while (sent < last_let_go() && stream.unacknowledged_bytes() < max_kept_bytes) {
    v1::Order gone;
    gone.set_sequence(++sent);
    gone.set_voided(true);
    stream.append(protocol::as_record(gone));
  }
  for (std::size_t index = std::max(held, last_let_go()) - last_let_go(); index < entries_.size(); ++index)
    stream.append(entries_[index].record);
  return stream;
}

std::uint64_t OrderBook::bytes_after(OrderSequence sequence) const {
  const std::size_t index = std::max(sequence, last_let_go()) - last_let_go();
  return index < entries_.size() ? bytes_added_ - entries_[index].offset : 0;
}

}  // namespace muster::client

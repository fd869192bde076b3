#include "client-lib/follower.hpp"

#include <utility>

namespace muster::client {

Follower::Follower(const v1::Snapshot& snapshot)
    : feed_(FeedId{snapshot.feed()}),
      tick_(snapshot.tick()),
      checksum_(Checksum{snapshot.checksum()}),
      last_orders_(snapshot.last_orders().begin(), snapshot.last_orders().end()) {
  if (snapshot.has_ending()) ending_ = snapshot.ending();
}

void Follower::receive(FeedId feed, protocol::Segment segment) {
  if (feed == feed_) frames_.receive(segment);
}

Result<std::optional<Event>> Follower::next_event() {
  if (halted_) return std::nullopt;
  if (ending_) {
    halted_ = true;
    const v1::Standing& standing = ending_->standing();
    return muster_ended{tick_, ending_->reason(),
                        standing.has_winner() ? static_cast<std::int32_t>(standing.winner()) : MUSTER_NONE};
  }
  auto next = frames_.records().next<v1::Frame>();
  if (!next) return pass_on(next);
  if (!*next) return std::nullopt;
  v1::Frame& frame = **next;
  if (const auto in_sequence = check_sequences(frame); !in_sequence) return pass_on(in_sequence);
  checksum_ = Checksum{frame.checksum()};
  if (frame.has_ending()) ending_ = frame.ending();
  return FrameAt{++tick_, std::move(frame)};
}

Result<> Follower::check_sequences(const v1::Frame& frame) {
  for (const v1::Order& order : frame.orders()) {
    if (order.seat() >= last_orders_.size())
      return fail("a frame has an order of unknown seat {}", order.seat());
    if (const OrderSequence due = ++last_orders_[order.seat()]; order.sequence() != due) {
      return fail("a frame has order {} of seat {} where {} was due", order.sequence(), order.seat(), due);
    }
  }
  return {};
}

std::optional<muster_desync> Follower::check(Checksum checksum) {
  if (halted_ || checksum == checksum_) return std::nullopt;
  halted_ = true;
  return muster_desync{tick_, raw(checksum_), raw(checksum)};
}

}  // namespace muster::client

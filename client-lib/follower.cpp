#include "client-lib/follower.hpp"

#include <algorithm>
#include <utility>

#include "protocol/v1/datagram.pb.h"

namespace muster::client {

Result<Follower> Follower::begin(const v1::Snapshot& snapshot, const v1::Joined& joined, std::size_t seats) {
  if (snapshot.has_keyframe() == (joined.feed() == v1::FEED_LOCKSTEP))
    return fail("a snapshot does not fit the feed");
  Follower follower(snapshot, joined, seats);
  if (const auto loaded = follower.ledger_.load(snapshot); !loaded) return pass_on(loaded);
  return follower;
}

Follower::Follower(const v1::Snapshot& snapshot, const v1::Joined& joined, std::size_t seats)
    : feed_(FeedId{snapshot.feed()}),
      kind_(joined.feed()),
      epoch_(joined.epoch()),
      seat_(joined.has_seat() ? std::optional(Seat{joined.seat()}) : std::nullopt),
      tick_(snapshot.tick()),
      ledger_(seats) {
  expect(Checksum{kind_ == v1::FEED_RECORDS ? snapshot.keyframe().checksum() : snapshot.checksum()});
}

void Follower::receive(FeedId feed, protocol::Segment segment) {
  if (feed == feed_ && feed != FeedId::none) stream_.receive(segment);
}

Result<std::optional<Event>> Follower::next_event() {
  if (desynced_ || ending_told_) return std::nullopt;
  if (const std::optional<v1::Ending>& ending = ledger_.ending) {
    ending_told_ = true;
    return EndingAt{tick_, *ending};
  }
  for (;;) {
    auto next = stream_.records().next<v1::FeedItem>();
    if (!next) return pass_on(next);
    if (!*next) return std::nullopt;
    if ((*next)->has_frame()) return take(std::move(*(*next)->mutable_frame()));
    if ((*next)->has_update()) return take(std::move(*(*next)->mutable_update()));
    // Anything else is from a later release, which expects to be passed over.
  }
}

Result<std::optional<Event>> Follower::take(v1::Frame frame) {
  if (kind_ == v1::FEED_RECORDS) return fail("a frame came on the record feed");
  if (const auto noted = ledger_.note(frame); !noted) return pass_on(noted);
  ++tick_;
  expect(Checksum{frame.checksum()});
  return FrameAt{tick_, last_order(), std::move(frame)};
}

Result<std::optional<Event>> Follower::take(v1::Update update) {
  if (kind_ == v1::FEED_LOCKSTEP) return fail("an update came on the lockstep feed");
  if (kind_ == v1::FEED_RECORDS) {
    if (update.tick() <= tick_) return fail("an update of tick {} came after tick {}", update.tick(), tick_);
    if (const auto noted = ledger_.note(update); !noted) return pass_on(noted);
    tick_ = update.tick();
    expect(Checksum{update.checksum()});
  } else {
    // The frames have told of these.
    update.clear_presence_changes();
  }
  return UpdateAt{last_order(), std::move(update)};
}

void Follower::expect(Checksum checksum) {
  if (checksums_.size() > max_checksums_kept) checksums_.pop_front();
  checksums_.push_back({tick_, checksum});
}

std::optional<muster_desync> Follower::check(Tick tick, Checksum checksum) {
  const auto expected = std::ranges::lower_bound(checksums_, tick, {}, &Expected::tick);
  const bool known = expected != checksums_.end() && expected->tick == tick;
  if (!known || desynced_ || ending_told_ || expected->checksum == checksum) return std::nullopt;
  desynced_ = true;
  return muster_desync{tick, raw(expected->checksum), raw(checksum)};
}

}  // namespace muster::client

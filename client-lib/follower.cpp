#include "client-lib/follower.hpp"

#include <algorithm>
#include <utility>

namespace muster::client {

Result<Follower> Follower::begin(const v1::Snapshot& snapshot, const v1::Joined& joined,
                                 const v1::MatchSettings& settings, ChecksumTally& tally) {
  if (snapshot.has_keyframe() == (joined.feed() == v1::FEED_LOCKSTEP))
    return fail("a snapshot does not fit the feed");
  if (settings.terms().relayed() && snapshot.tick() > 0 && snapshot.state().empty())
    return fail("the snapshot of tick {} has no state", snapshot.tick());
  Follower follower(snapshot, joined, settings, tally);
  if (const auto loaded = follower.ledger_.load(snapshot); !loaded) return pass_on(loaded);
  return follower;
}

Follower::Follower(const v1::Snapshot& snapshot, const v1::Joined& joined, const v1::MatchSettings& settings,
                   ChecksumTally& tally)
    : feed_(FeedId{snapshot.feed_number()}),
      kind_(joined.feed()),
      epoch_(joined.epoch()),
      seat_(joined.has_seat() ? std::optional(Seat{joined.seat()}) : std::nullopt),
      relayed_(settings.terms().relayed()),
      checksum_interval_(relayed_ ? std::max(settings.terms().checksum_interval(), 1U) : 1),
      first_tick_(snapshot.tick()),
      tick_(snapshot.tick()),
      ledger_(settings),
      checksums_(tally) {
  if (relayed_ && snapshot.state().empty()) return;
  checksums_.note_expected(
      tick_, Checksum{kind_ == v1::FEED_RECORDS ? snapshot.keyframe().checksum() : snapshot.checksum()});
}

void Follower::receive(FeedId feed, protocol::Segment segment) {
  if (feed == feed_ && feed != FeedId::none) stream_.receive(segment);
}

void Follower::read_stream() {
  protocol::RecordReader& records = stream_.records();
  while (stream_status_ && waiting_.size() < max_waiting_items && waiting_bytes_ < max_waiting_bytes) {
    const std::size_t unread = records.unread_bytes();
    auto next = records.next<v1::FeedItem>();
    if (!next) stream_status_ = pass_on(next);
    if (!next || !*next) return;
    // One without a body is from a later release, which expects to be passed over.
    if ((*next)->body_case() != v1::FeedItem::BODY_NOT_SET)
      add(std::move(**next), unread - records.unread_bytes());
  }
}

void Follower::add(v1::FeedItem item, std::size_t bytes) {
  if (is_step(item)) ++received_;
  waiting_bytes_ += bytes;
  waiting_.push_back({std::move(item), bytes});
}

bool Follower::is_step(const v1::FeedItem& item) const {
  return kind_ == v1::FEED_RECORDS ? item.has_update() : item.has_frame();
}

void Follower::detach() {
  read_stream();
  feed_ = FeedId::none;
  stream_ = new_stream();
  // The next link has not asked.
  requests_.clear();
  for (Waiting& waiting : waiting_) waiting.item.clear_state_request();
}

Result<> Follower::resume(const v1::Snapshot& snapshot, std::uint32_t epoch) {
  if (feed_ != FeedId::none || snapshot.tick() != newest_tick())
    return fail("it goes on from frames that this client does not hold");
  feed_ = FeedId{snapshot.feed_number()};
  epoch_ = epoch;
  return {};
}

Result<std::optional<Event>> Follower::next_event(Steps allowed) {
  if (halted_ || ending_told_) return std::nullopt;
  if (const std::optional<v1::Ending>& ending = ledger_.ending) {
    ending_told_ = true;
    return EndingAt{tick_, *ending};
  }
  for (;;) {
    if (waiting_.empty()) read_stream();
    if (waiting_.empty()) return stream_status_.map([] { return std::optional<Event>(); });
    if (is_step(waiting_.front().item)) {
      if (handed_ >= allowed) return std::nullopt;
      ++handed_;
    }
    v1::FeedItem item = std::move(waiting_.front().item);
    waiting_bytes_ -= waiting_.front().bytes;
    waiting_.pop_front();
    if (item.has_frame()) return take(std::move(*item.mutable_frame()));
    if (item.has_update()) return take(std::move(*item.mutable_update()));
    if (!item.has_state_request()) continue;
    if (requests_.size() == max_open_requests) requests_.pop_front();
    requests_.push_back(item.state_request());
  }
}

std::optional<v1::StateRequest> Follower::take_request() {
  std::erase_if(requests_, [this](const v1::StateRequest& request) { return request.tick() < tick_; });
  const auto due = std::ranges::find(requests_, tick_, &v1::StateRequest::tick);
  if (due == requests_.end()) return std::nullopt;
  v1::StateRequest request = std::move(*due);
  requests_.erase(due);
  return request;
}

Result<std::optional<Event>> Follower::take(v1::Frame frame) {
  if (kind_ == v1::FEED_RECORDS) return fail("a frame came on the record feed");
  if (const auto noted = ledger_.note(frame); !noted) return pass_on(noted);
  ++tick_;
  if (relayed_) {
    for (const v1::TickChecksum& agreed : frame.agreed()) expect_agreed(agreed);
    if (frame.ending().standing().has_decided_at()) expect_agreed(frame.ending().standing().decided_at());
  } else {
    checksums_.note_expected(tick_, Checksum{frame.checksum()});
  }
  return FrameAt{tick_, last_order(), std::move(frame), ledger_.last_inputs, wants_checksum(tick_)};
}

Result<std::optional<Event>> Follower::take(v1::Update update) {
  if (kind_ == v1::FEED_LOCKSTEP) return fail("an update came on the lockstep feed");
  if (kind_ == v1::FEED_RECORDS) {
    if (update.tick() <= tick_) return fail("an update of tick {} came after tick {}", update.tick(), tick_);
    if (const auto noted = ledger_.note(update); !noted) return pass_on(noted);
    tick_ = update.tick();
    checksums_.note_expected(tick_, Checksum{update.checksum()});
  } else {
    // The frames have told of these.
    update.clear_presence_changes();
  }
  return UpdateAt{last_order(), std::move(update)};
}

void Follower::expect_agreed(const v1::TickChecksum& agreed) {
  if (agreed.tick() > first_tick_)
    note_verdict(checksums_.note_expected(agreed.tick(), Checksum{agreed.checksum()}));
}

void Follower::note_checksum(Tick tick, Checksum checksum) {
  note_verdict(checksums_.note_own(tick, checksum));
}

void Follower::note_verdict(std::optional<muster_desync> desync) {
  if (!desync || desynced_ || ending_told_) return;
  // The server judges the players of a relayed match. They can only tell that a save did not load.
  if (relayed_ && seat_ && desync->tick != first_tick_) return;
  desynced_ = true;
  untold_desync_ = desync;
}

std::optional<muster_desync> Follower::take_desync() {
  return std::exchange(untold_desync_, std::nullopt);
}

}  // namespace muster::client

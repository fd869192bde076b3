#include "client-lib/relay_reports.hpp"

#include <utility>

#include "protocol/limits.hpp"

namespace muster::client {

void RelayReports::add(Tick tick, Checksum checksum) {
  if (tick <= last_tick_) return;
  last_tick_ = tick;
  if (unsent_.size() == max_unsent) unsent_.pop_front();
  v1::TickChecksum& entry = unsent_.emplace_back();
  entry.set_tick(tick);
  entry.set_checksum(raw(checksum));
}

void RelayReports::set_result(v1::Standing standing) {
  if (!result_) result_ = std::move(standing);
}

void RelayReports::note_snapshot(Tick tick, bool sound) {
  unsent_.clear();
  last_tick_ = tick;
  if (result_ && (!sound || result_->decided_at().tick() > tick)) result_.reset();
  note_new_feed();
}

Instant RelayReports::next_send() const {
  const bool owes = !unsent_.empty() || (result_ && !result_sent_);
  return owes ? last_sent_ + batch_interval : never;
}

std::vector<v1::ClientMessage> RelayReports::take_due(Instant now, FeedId feed) {
  std::vector<v1::ClientMessage> due;
  if (now < next_send()) return due;
  last_sent_ = now;
  if (!unsent_.empty()) {
    v1::ChecksumReport& report = *due.emplace_back().mutable_checksum_report();
    report.set_feed_number(raw(feed));
    for (std::size_t count = 0; count < protocol::max_checksums_per_report && !unsent_.empty(); ++count) {
      *report.add_checksums() = std::move(unsent_.front());
      unsent_.pop_front();
    }
  }
  if (unsent_.empty() && result_ && !std::exchange(result_sent_, true)) {
    v1::ResultReport& report = *due.emplace_back().mutable_result_report();
    report.set_feed_number(raw(feed));
    *report.mutable_standing() = *result_;
  }
  return due;
}

}  // namespace muster::client

// The part of LocalPage that makes the page's feed: a snapshot, then updates.
#include <algorithm>
#include <iterator>
#include <utility>

#include "cli/join/local_page.hpp"

namespace muster::cli {

void LocalPage::after_frame(const muster_event& event) {
  const auto& frame = event.as.frame;
  note_tick(frame.last_order, {frame.presence_changes, frame.presence_change_count});
  if (stage_ != Stage::following) return;
  recorder_->observe();
  if (frame.tick % protocol::ticks_per_update == 0 || frame.last != 0) {
    Bytes records = recorder_->take_records();
    make_update(std::move(records), recorder_->checksum(), frame.last != 0);
  }
}

void LocalPage::note_tick(OrderSequence last_order, std::span<const muster_presence_change> changes) {
  const auto applied = std::ranges::upper_bound(given_, last_order, {}, &Given::on_wire);
  if (applied != given_.begin()) last_applied_ = std::prev(applied)->on_page;
  for (const auto& [seat, presence] : changes) {
    presence_[seat] = presence;
    v1::PresenceChange& change = *update_.add_presence_changes();
    change.set_seat(seat);
    change.set_presence(static_cast<v1::Presence>(presence));
  }
}

void LocalPage::send_snapshot() {
  v1::ToPage message;
  v1::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot.set_feed_number(++feed_);
  snapshot.set_tick(peer_->report().tick);
  snapshot.mutable_presence()->Add(presence_.begin(), presence_.end());
  write_last_orders(*snapshot.mutable_last_orders());
  if (ending_) *snapshot.mutable_ending() = *ending_;
  v1::Keyframe& keyframe = *snapshot.mutable_keyframe();
  keyframe.set_tick(snapshot.tick());
  if (const protocol::Simulation* simulation = peer_->simulation()) {
    const std::optional<std::uint32_t> team = view_team();
    recorder_ = simulation->record(
        team ? protocol::Viewpoint{protocol::Viewpoint::Kind::team, *team} : protocol::Viewpoint{}, {});
    keyframe.set_view(recorder_->keyframe());
    keyframe.set_checksum(raw(recorder_->checksum()));
  } else {
    keyframe.set_view(peer_->view()->keyframe());
    keyframe.set_checksum(raw(peer_->view()->checksum()));
  }
  send(message);
  update_.Clear();
  stage_ = Stage::following;
}

// The last one waits for the event that tells the ending.
void LocalPage::make_update(Bytes records, Checksum checksum, bool last) {
  update_.set_tick(peer_->report().tick);
  update_.set_records(std::move(records));
  update_.set_checksum(raw(checksum));
  write_last_orders(*update_.mutable_last_orders());
  if (!last) send_update();
}

void LocalPage::send_update() {
  v1::ToPage message;
  *message.mutable_update() = std::exchange(update_, {});
  if (stage_ != Stage::following) return;
  send(message);
  if (socket_->backlog() > max_backlog) stage_ = Stage::wants_snapshot;
}

void LocalPage::send_ending(const muster_ended& ended) {
  ending_.emplace().set_reason(static_cast<v1::Ending::Reason>(ended.reason));
  *ending_->mutable_standing() = peer_->standing();
  if (ended.winner != MUSTER_NONE)
    ending_->mutable_standing()->set_winner(static_cast<std::uint32_t>(ended.winner));
  *update_.mutable_ending() = *ending_;
  if (update_.tick() == ended.tick) {
    send_update();
  } else {
    stage_ = std::min(stage_, Stage::wants_snapshot);
  }
}

std::optional<std::uint32_t> LocalPage::view_team() const {
  if (peer_->report().feed == MUSTER_FEED_RECORDS)
    return joined_->has_view_team() ? std::optional(joined_->view_team()) : std::nullopt;
  if (!launch_ || request_.everything()) return std::nullopt;
  const auto& seats = launch_->settings().seats();
  if (request_.has_team() && std::ranges::count(seats, request_.team(), &v1::SeatSettings::team) > 0)
    return request_.team();
  return joined_->has_seat() ? std::optional(seats[static_cast<int>(joined_->seat())].team()) : std::nullopt;
}

void LocalPage::write_last_orders(google::protobuf::RepeatedField<std::uint32_t>& last_orders) const {
  last_orders.Resize(static_cast<int>(presence_.size()), 0);
  if (joined_->has_seat()) last_orders[static_cast<int>(joined_->seat())] = last_applied_;
}

}  // namespace muster::cli

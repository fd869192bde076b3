#include "protocol/record_track.hpp"

#include <utility>

namespace muster::protocol {

RecordTrack::RecordTrack(const MatchState& state, Viewpoint viewpoint, BytesView secret)
    : state_(state),
      viewpoint_(viewpoint),
      recorder_(state.simulation().record(viewpoint, secret)),
      tick_(state.tick()),
      told_(visible_ledger()) {}

// How many orders an enemy has given would tell how busy it is.
Ledger RecordTrack::visible_ledger() const {
  Ledger ledger = state_.ledger();
  for (std::uint32_t seat = 0; seat < ledger.last_orders.size(); ++seat) {
    if (viewpoint_.kind == Viewpoint::Kind::team && state_.team_of(Seat{seat}) != viewpoint_.team)
      ledger.last_orders[seat] = 0;
  }
  return ledger;
}

v1::Update RecordTrack::take_update() {
  tick_ = state_.tick();
  v1::Update update;
  update.set_tick(tick_);
  if (!recorder_) return update;
  update.set_records(recorder_->take_records());
  update.set_checksum(raw(recorder_->checksum()));

  Ledger ledger = visible_ledger();
  if (ledger.last_orders != told_.last_orders)
    update.mutable_last_orders()->Add(ledger.last_orders.begin(), ledger.last_orders.end());
  for (std::uint32_t seat = 0; seat < ledger.presence.size(); ++seat) {
    if (ledger.presence[seat] == told_.presence[seat]) continue;
    v1::PresenceChange& change = *update.add_presence_changes();
    change.set_seat(seat);
    change.set_presence(ledger.presence[seat]);
  }
  if (ledger.ending) *update.mutable_ending() = *ledger.ending;
  told_ = std::move(ledger);
  return update;
}

v1::Keyframe RecordTrack::keyframe() const {
  v1::Keyframe keyframe;
  keyframe.set_tick(tick_);
  if (!recorder_) return keyframe;
  keyframe.set_checksum(raw(recorder_->checksum()));
  keyframe.set_view(recorder_->keyframe());
  return keyframe;
}

v1::Snapshot RecordTrack::snapshot() const {
  v1::Snapshot snapshot;
  snapshot.set_tick(tick_);
  *snapshot.mutable_keyframe() = keyframe();
  told_.write_to(snapshot);
  return snapshot;
}

}  // namespace muster::protocol

#include "server/studio.hpp"

#include <utility>

#include "protocol/v1/datagram.pb.h"
#include "protocol/wire.hpp"

namespace muster::server {

Supply Studio::after_tick(const Demand& demand) {
  std::erase_if(tracks_, [&](const auto& entry) { return !demand.views.contains(entry.first); });
  std::map<protocol::Viewpoint, Bytes> updates;
  for (auto& [view, track] : tracks_) {
    track.observe();
    if (state_.tick() % protocol::ticks_per_update != 0 && !state_.ledger().ending) continue;
    v1::FeedItem item;
    *item.mutable_update() = track.take_update();
    updates[view] = protocol::as_record(item);
  }
  Supply supply = between_ticks(demand);
  supply.updates = std::move(updates);
  return supply;
}

Supply Studio::between_ticks(const Demand& demand) {
  Supply supply{state_.tick(), state_.ledger().ending.has_value(), {}, demand.feed, {}};
  for (const Subscription& subscription : demand.snapshots) {
    v1::Bulk bulk;
    *bulk.mutable_snapshot() = snapshot_for(subscription);
    bulk.mutable_snapshot()->set_feed_number(raw(demand.feed));
    supply.snapshots[subscription] = protocol::pack(bulk);
  }
  return supply;
}

const protocol::RecordTrack& Studio::track_of(protocol::Viewpoint view) {
  const bool in_aliases = view.kind == protocol::Viewpoint::Kind::team;
  return tracks_.try_emplace(view, state_, view, in_aliases ? BytesView(secret_) : BytesView()).first->second;
}

v1::Snapshot Studio::snapshot_for(const Subscription& subscription) {
  if (!subscription.frames) return track_of(*subscription.view).snapshot();
  v1::Snapshot snapshot = state_.snapshot();
  if (subscription.view) *snapshot.mutable_keyframe() = track_of(*subscription.view).keyframe();
  return snapshot;
}

}  // namespace muster::server

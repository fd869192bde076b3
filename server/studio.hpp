#pragma once

#include <map>
#include <optional>
#include <set>

#include "protocol/bulk.hpp"
#include "protocol/record_track.hpp"

namespace muster::server {

// What a follower is sent.
struct Subscription {
  bool frames = true;
  std::optional<protocol::Viewpoint> view{};

  auto operator<=>(const Subscription&) const = default;
};

// What an audience needs of a state. Each thing is made once, however many need it.
struct Demand {
  std::set<protocol::Viewpoint> views;
  std::set<Subscription> snapshots;
  FeedId feed = FeedId::none;  // For the snapshots.
};

struct Supply {
  Tick tick = 0;
  bool ended = false;
  // As items of the stream.
  std::map<protocol::Viewpoint, Bytes> updates;
  FeedId feed = FeedId::none;
  std::map<Subscription, protocol::PackedBulk> snapshots;
};

// Makes an audience's updates and snapshots, on a worker. It reads the state, and must not outlive it.
class Studio {
 public:
  // With a secret, teams' views are in aliases.
  Studio(const protocol::MatchState& state, Bytes secret) : state_(state), secret_(std::move(secret)) {}

  // Once after every tick.
  Supply after_tick(const Demand& demand);
  // At any other time.
  Supply between_ticks(const Demand& demand);

 private:
  const protocol::RecordTrack& track_of(protocol::Viewpoint view);
  v1::Snapshot snapshot_for(const Subscription& subscription);

  const protocol::MatchState& state_;
  Bytes secret_;
  std::map<protocol::Viewpoint, protocol::RecordTrack> tracks_;  // Only those that somebody follows.
};

}  // namespace muster::server

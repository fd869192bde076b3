#pragma once

#include <optional>
#include <set>

#include "server/relay/save_shelf.hpp"
#include "server/session.hpp"

namespace muster::server {

// One connection's place in a relayed match.
struct RelayFollower {
  Session* session = nullptr;
  std::optional<Seat> seat{};
  bool delayed = false;
  // What it asked to go on from, until its first snapshot.
  std::optional<v1::HeldFrames> held{};

  // Of its present feed.
  SaveId began_from = SaveId::launch;
  Tick began_at = 0;
  Tick fed_through = 0;
  Tick reported_through = 0;
  Instant fed_since{};

  // Its state is wrong, and it has no voice until it has been given another.
  bool wrong = false;
  // The repair waits for this tick, at which it is to dump that state.
  Tick dumps_at = 0;
  Instant next_repair{};
  Duration repair_interval{};
  // For a dump or a fresh save.
  std::optional<Instant> waits_until{};
  // Those that did not put it in step.
  std::set<SaveId> refused{};

  bool told_of_dispute = false;

  // The tick is one whose frame it has not been sent.
  void ask(v1::StateRequest::Kind kind, Tick tick) const;
};

// A player's answer to a StateRequest.
struct Upload {
  v1::StateRequest::Kind kind{};
  Tick tick = 0;
  Checksum checksum{};
  Bytes state;
  Bytes digest;

  // For a worker.
  static Result<Upload> unpack(BytesView packed);
};

}  // namespace muster::server

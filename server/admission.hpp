#pragma once

#include <optional>
#include <string>

#include "lobby/room.hpp"
#include "server/context.hpp"
#include "server/session.hpp"
#include "server/studio.hpp"

namespace muster::server {

// What a joiner may follow, and how soon.
struct Admission {
  Subscription subscription;
  bool delayed = false;
  // Why the feed is not the one asked for.
  std::string note{};
  // From one who returns to a relayed match.
  std::optional<v1::HeldFrames> held{};

  void describe(v1::Joined& joined, const v1::MatchSettings& settings) const;
};

// A caster or a referee, who watches without delay and is never turned away for want of room.
bool is_official(const ServerOptions& options, const protocol::Fingerprint& key);
// Before a seat is given away.
lobby::Verdict<> check_feed_request(const v1::Join& request, const v1::MatchSettings& settings);
Admission decide_admission(const Context& context, const lobby::Room& room, const Session& session,
                           std::optional<Seat> seat, const v1::Join& request);
// Raises the watchers' delay to what the server and the fog call for.
Result<> settle_watcher_delay(std::uint32_t least_s, v1::MatchSettings& settings);

}  // namespace muster::server

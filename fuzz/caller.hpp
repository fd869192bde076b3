#pragma once

#include <optional>

#include "client-lib/peer.hpp"

namespace muster::fuzz {

// A program that uses the client library, and shows people all that it is given.
class Caller {
 public:
  enum class Kind { peer, peer_with_computer, other_game };

  Caller(client::ClientHandle client, Kind kind, std::function<Instant()> clock);

  // Until no event waits.
  void poll();
  muster_client* client() const { return client_; }

 private:
  void play_other_game(const muster_event& event) const;

  muster_client* client_;
  client::ClientHandle owned_;
  std::optional<client::Peer> peer_;
};

}  // namespace muster::fuzz

#pragma once

#include <memory>

#include "cli/join/options.hpp"
#include "client-lib/peer.hpp"

namespace muster::cli {

// The page of `join --ui`, served on loopback to whoever has its token. It shares the peer's thread.
class JoinUi {
 public:
  static Result<std::unique_ptr<JoinUi>> open(const PageFlags& flags, const protocol::Game& game);
  virtual ~JoinUi() = default;

  // Adds its own hooks to those that are there.
  virtual void listen_in(client::PeerOptions& options) = 0;
  // Serves for a moment. Call it by turns with the peer's pump().
  virtual void serve(client::Peer& peer) = 0;
  // Lets the last messages reach the page.
  virtual void finish() = 0;
};

}  // namespace muster::cli

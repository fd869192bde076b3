#pragma once

#include <muster.h>

#include "client-lib/peer.hpp"
#include "protocol/game.hpp"

namespace muster::cli {

// Fills in the config's size and game, and opens a client through the C library.
inline Result<client::ClientHandle> connect(muster_config config, const protocol::Game& game) {
  const std::string id(game.id());
  config.size = sizeof config;
  config.game = id.c_str();
  config.rules_version = game.rules_version();
  muster_client* opened = nullptr;
  const muster_status status = muster_client_open(&config, &opened);
  client::ClientHandle client(opened);
  if (status != MUSTER_OK) return fail("{}", muster_client_error(opened));
  return client;
}

}  // namespace muster::cli

#pragma once

#include <memory>

#include "server/web/hub.hpp"
#include "server/web/wire.hpp"

namespace muster::web {

// Answers the connection's requests, one at a time, until it ends or becomes a WebSocket.
void serve_http(std::shared_ptr<Hub> hub, Caller caller, Wire wire);

}  // namespace muster::web

#pragma once

#include <memory>

#include "server/log.hpp"

namespace muster::server {

// Writes logfmt lines to standard error from a thread of its own. If nobody reads them, the oldest are
// dropped rather than a tick delayed.
std::unique_ptr<Log> make_console_log(LogLevel least);

}  // namespace muster::server

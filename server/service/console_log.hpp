#pragma once

#include <memory>

#include "server/log.hpp"

namespace muster::server {

enum class LogFormat { logfmt, json };

// Writes a line for each event to standard error, from a thread of its own. If nobody reads them, the oldest
// are dropped rather than a tick delayed.
class ConsoleLog : public Log {
 public:
  virtual void set_level(LogLevel least) = 0;
};

std::unique_ptr<ConsoleLog> make_console_log(LogLevel least, LogFormat format = LogFormat::logfmt);

}  // namespace muster::server

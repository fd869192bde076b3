#pragma once

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::replay {

// Where a replay's bytes go. After one failure, nothing more is appended.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual Result<> append(Bytes bytes) = 0;
  // Nothing follows; makes the bytes durable.
  virtual Result<> finish() = 0;
};

}  // namespace muster::replay

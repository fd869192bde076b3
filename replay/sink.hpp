#pragma once

#include <cstdint>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::replay {

// Where a replay's bytes go.
class Sink {
 public:
  virtual ~Sink() = default;
  // All of them or none.
  virtual Result<> append(Bytes bytes) = 0;
  // Has what was appended survive the death of the machine.
  virtual Result<> sync() = 0;
  // Of the bytes appended to this sink, how many are known to have got that far.
  virtual std::uint64_t durable_bytes() const = 0;
};

}  // namespace muster::replay

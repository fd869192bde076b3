#pragma once

#include <algorithm>
#include <cstdint>

#include <muster.h>

#include "client-lib/failure.hpp"
#include "client-lib/pacer.hpp"
#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::client {

// Where a game's loop gets its match from: a server, or a replay.
class Source {
 public:
  virtual ~Source() = default;

  // Null if the time ran out.
  virtual Outcome<const muster_event*> poll(Duration timeout) = 0;
  virtual Outcome<muster_pace> pace() = 0;
  virtual void flush() = 0;
  virtual Outcome<> report_checksum(Tick tick, Checksum checksum) = 0;
  virtual Outcome<> report_state(BytesView state) = 0;
  virtual Outcome<> report_result(v1::Standing standing) = 0;
  virtual muster_statistics statistics() const = 0;
  virtual void leave() = 0;
};

inline muster_pace pace_of(const Allotment& allotment, Steps handed) {
  return {.size = sizeof(muster_pace),
          .ticks = static_cast<std::uint32_t>(allotment.through - handed),
          .wait_us =
              static_cast<std::uint32_t>(std::min<Duration>(allotment.wait, std::chrono::seconds(1)).count()),
          .fraction = allotment.fraction};
}

}  // namespace muster::client

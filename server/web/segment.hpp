#pragma once

#include <cstddef>

#include "protocol/game.hpp"
#include "replay/reader.hpp"

namespace muster::web {

struct AskedSegment {
  // A checkpoint's.
  Tick start = 0;
  // Nothing later is in it.
  Tick last_shown = 0;
  protocol::Viewpoint viewpoint;
  std::size_t max_simulated_state_bytes = 0;
};

// An encoded v1::Segment. It ends early where the replay is cut short or damaged.
Result<Bytes> make_segment(replay::Reader& reader, const protocol::Game& game, const AskedSegment& asked);

}  // namespace muster::web

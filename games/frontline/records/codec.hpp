#pragma once

#include <span>
#include <vector>

#include "games/frontline/records/view_state.hpp"

// Between views and the bytes of records.proto.
namespace muster::frontline::records {

Bytes write_keyframe(const ViewState& state, BytesView legend);
// `expected` is what a follower holds once its units have drifted and the events have moved its rounds.
Bytes write_update(const ViewState& expected, std::span<const Event> events, const Tables& wanted);

Result<ViewState> read_keyframe(BytesView bytes);
// Of a keyframe that has been read, as write_keyframe() wants it.
Bytes legend_in(BytesView keyframe);
// Returns the events. After a failure the state is of no use.
Result<std::vector<Event>> read_update(ViewState& state, BytesView bytes);

}  // namespace muster::frontline::records

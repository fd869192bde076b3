#pragma once

#include <memory>
#include <span>

#include "games/frontline/brain_source.hpp"
#include "games/frontline/records/view_state.hpp"
#include "protocol/game.hpp"

namespace muster::frontline::records {

std::unique_ptr<protocol::View> make_view(SharedBrains brains = nullptr);

// Of a view that Frontline made. It is empty before a keyframe and after a failure.
const ViewState& state_of(const protocol::View& view);
// Those of the last update, until the next call that changes the view. A keyframe has none.
std::span<const Event> events_of(const protocol::View& view);

}  // namespace muster::frontline::records

#pragma once

#include "games/frontline/records/perspective.hpp"
#include "games/frontline/records/view_state.hpp"

namespace muster::frontline::records {

// Every table but the rounds, as the perspective shows the world now. Where what the follower `held` is near
// enough, or has an id that the simulation lacks, that is kept, and so costs nothing to send.
Tables capture(const Perspective& perspective, const Tables& held);

}  // namespace muster::frontline::records

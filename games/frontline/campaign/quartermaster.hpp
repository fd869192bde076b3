#pragma once

#include "protocol/campaigns.hpp"

namespace muster::frontline::campaign {

// The career after a computer player's visit to the hangar, with the commands that players have: it repairs
// what is badly damaged, moves into stronger chassis, mounts the dearest weapons that it can get, and orders
// chassis with what is left.
Result<Bytes> visit_hangar(const protocol::Campaigns& campaigns, Bytes career);

}  // namespace muster::frontline::campaign

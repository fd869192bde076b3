#pragma once

#include "games/frontline/campaign/career.hpp"
#include "games/frontline/campaign/market.hpp"

namespace muster::frontline::campaign {

// All that needs neither the next mission's file nor the ruleset.
v1::CareerDetails details_of(const Career& career);
void add_market(v1::CareerDetails& details, const Market& market);
// Within the limit on Career.details: if need be without the oldest of the path, and then the debriefing.
Result<Bytes> encode_details(v1::CareerDetails details);

}  // namespace muster::frontline::campaign

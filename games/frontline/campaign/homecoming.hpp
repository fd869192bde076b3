#pragma once

#include <cstdint>

#include "games/frontline/campaign/market.hpp"

// The return from a mission: what its result does to the hangar.
namespace muster::frontline::campaign {

struct Homecoming {
  // With an entry in its roster for each crew.
  const v1::MissionResult& result;
  const Market& market;
  // With a loadout that has been issued.
  const Recruits& recruits;
  // The level of the node at which the players arrive.
  std::uint32_t technology = 0;
};

// Takes the six steps in their order, and tells of each in the debriefing.
void come_home(const Homecoming& homecoming, v1::Hangar& hangar, v1::Debriefing& debriefing);

}  // namespace muster::frontline::campaign

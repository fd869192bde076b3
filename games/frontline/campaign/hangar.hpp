#pragma once

#include "games/frontline/campaign/market.hpp"
#include "protocol/campaigns.hpp"

// What is done in the hangar between missions.
namespace muster::frontline::campaign {

// The hangar after a command from the player in that place.
Result<v1::Hangar> obey(v1::Hangar hangar, const Market& market, protocol::Place sender,
                        const v1::HangarCommand& command);

// That chassis with the crew's weapons where they fit, and else with its stock ones if the armoury has them.
v1::Loadout moved_onto(const v1::Equipment::Chassis& chassis, const v1::Hangar::Crew& crew, v1::Hangar stores,
                       const v1::Equipment& equipment);

// Rebuilds the machines that the ruleset no longer allows, keeping what still fits. One whose chassis is gone
// gets the `reserve` one. What comes off goes into store.
Result<> adapt_to_rules(v1::Hangar& hangar, const Market& market, const v1::Loadout& reserve);

}  // namespace muster::frontline::campaign

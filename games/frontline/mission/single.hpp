#pragma once

#include "games/frontline/mission/source.hpp"

// What the room decides of a mission that is played outside a campaign.
namespace muster::frontline::mission {

// Puts the options in lower case and in order, and makes the sortie that they and the seats' loadouts ask
// for. The settings have only the players' seats.
Result<v1::Sortie> single_sortie(const Source& source, muster::v1::MatchSettings& settings);

// Adds what is on offer.
void add_choices(v1::Briefing& briefing, const Source& source, const muster::v1::MatchSettings& settings);

}  // namespace muster::frontline::mission

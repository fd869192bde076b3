#pragma once

#include <string_view>

#include "games/frontline/content/files.hpp"
#include "games/frontline/player_spec.hpp"
#include "protocol/game.hpp"
#include "sim/scenario.hpp"

// From what a host asks for to what the simulation starts with.
namespace muster::frontline {

class BrainSource;

// Fills in the default map, rules and seats, gives each seat a team, a start and a colour, and says what its
// computer player is. Settings that are complete stay as they are.
Result<muster::v1::MatchSettings> complete_settings(muster::v1::MatchSettings settings,
                                                    const BrainSource* brains = nullptr);

// Trusts neither the settings nor the files.
Result<sim::Scenario> make_scenario(const muster::v1::MatchSettings& settings, const ContentSource& source);
// From the files that the launch carries.
Result<sim::Scenario> scenario_of(const muster::v1::Launch& launch);

}  // namespace muster::frontline

#pragma once

#include <string_view>

#include "games/frontline/content/files.hpp"
#include "protocol/game.hpp"
#include "sim/scenario.hpp"

// From what a host asks for to what the simulation starts with.
namespace muster::frontline {

// "builtin" or "builtin:LEVEL".
Result<sim::Level> parse_computer(std::string_view player);

// Fills in the default map, rules and seats, and gives each seat a team and a start.
Result<muster::v1::MatchSettings> complete_settings(muster::v1::MatchSettings settings);

// Trusts neither the settings nor the files.
Result<sim::Scenario> make_scenario(const muster::v1::MatchSettings& settings, const ContentSource& source);
// From the files that the launch carries.
Result<sim::Scenario> scenario_of(const muster::v1::Launch& launch);

}  // namespace muster::frontline

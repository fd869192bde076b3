#pragma once

#include <string_view>

#include "games/frontline/content/files.hpp"
#include "games/frontline/player_spec.hpp"
#include "protocol/game.hpp"
#include "sim/scenario.hpp"

namespace muster::v1 {
class SeatSettings;
}

// From what a host asks for to what the simulation starts with.
namespace muster::frontline {

class BrainSource;

inline constexpr std::string_view game_id = "frontline";

// Fills in the default map, rules and seats, gives each seat a team, a start and a colour, and says what its
// computer player is. Settings that are complete stay as they are.
Result<muster::v1::MatchSettings> complete_settings(muster::v1::MatchSettings settings,
                                                    const BrainSource* brains = nullptr);

// Trusts neither the settings nor the files.
Result<sim::Scenario> make_scenario(const muster::v1::MatchSettings& settings, const ContentSource& source);
// From the files that the launch carries.
Result<sim::Scenario> scenario_of(const muster::v1::Launch& launch);

// The rest is what a skirmish's setup shares with a mission's.

Result<> complete_player(muster::v1::SeatSettings& seat, std::string_view rules, const BrainSource* brains);
Result<> hand_out_colours(muster::v1::MatchSettings& settings);
// Removes the seats that a mission added, and says whether there were any.
bool drop_sides(muster::v1::MatchSettings& settings);
Result<sim::SeatSetup> setup_of(const muster::v1::SeatSettings& seat);

// With no settings and no content.
muster::v1::Launch blank_launch();
void attach(muster::v1::Launch& launch, const std::string& path, const Bytes& data);
Result<ContentText> attached(const muster::v1::Launch& launch, const std::string& path);
// Attaches each file that it is asked for, so that a launch carries exactly what reading it needs.
ContentSource attaching_to(muster::v1::Launch& launch, ContentSource source);
ContentSource carried_by(const muster::v1::Launch& launch);

}  // namespace muster::frontline

#pragma once

#include <vector>

#include "games/frontline/content/yaml_section.hpp"
#include "sim/rules.hpp"

// The larger parts of a ruleset, each read from the file's top level.
namespace muster::frontline {

// Of weapons, and of unit types.
inline constexpr std::size_t max_definitions = 1024;
inline constexpr Bounds any_reach{0, in_units(sim::max_reach)};
inline constexpr Bounds any_turn_rate{1, std::int64_t{90} * sim::ticks_per_second};

std::vector<sim::Weapon> read_weapons(const Section& top, const Section& missiles);
std::vector<sim::UnitType> read_unit_types(const Section& top, const std::vector<sim::Weapon>& weapons);
sim::DoctrineRules read_doctrine(const Section& top);
sim::InfantryRules read_infantry(const Section& top);
sim::ComputerRules read_computer(const Section& top, const std::vector<sim::UnitType>& types);

// A fault at the key if the weapon does not suit the slot.
void check_mounting(const Section& section, std::string_view key, const sim::Weapon& weapon, sim::Slot slot,
                    bool on_aircraft);

// Whole amounts of `metal` and `energy`, each zero unless given.
sim::Resources read_resources(const Section& section);

}  // namespace muster::frontline

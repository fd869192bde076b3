#pragma once

#include <cstdint>
#include <string_view>

#include "games/frontline/content/decimal.hpp"
#include "games/frontline/content/files.hpp"
#include "games/frontline/v1/mission.pb.h"
#include "protocol/result.hpp"

// The chassis and weapons that the players' machines are made of.
namespace muster::frontline::mission {

// What a mission is played under unless it names another ruleset.
inline constexpr std::string_view default_rules = "missions";

inline constexpr Bounds any_credits{0, 1'000'000};
inline constexpr std::uint32_t max_technology = 9;
inline constexpr Bounds any_technology{0, max_technology};

Result<v1::Equipment> read_equipment(const ContentSource& source, std::string_view rules);

// Null if there is none.
const v1::Equipment::Chassis* find_chassis(const v1::Equipment& equipment, std::string_view name);
const v1::Equipment::Weapon* find_weapon(const v1::Equipment& equipment, std::string_view name);

bool fits(const v1::Equipment::Weapon& weapon, const v1::Equipment::Mount& mount);
v1::Loadout stock_loadout(const v1::Equipment::Chassis& chassis);
Result<> check_loadout(const v1::Equipment& equipment, const v1::Loadout& loadout);
// Of the chassis and its weapons. What the equipment does not list is free.
std::uint32_t price_of(const v1::Equipment& equipment, const v1::Loadout& loadout);

// What there is up to that level of technology.
v1::Equipment on_offer(const v1::Equipment& equipment, std::uint32_t technology);
// The chassis's type with the weapons of a sound loadout.
sim::UnitType machine_of(const sim::Rules& rules, const v1::Equipment& equipment, const v1::Loadout& loadout);

}  // namespace muster::frontline::mission

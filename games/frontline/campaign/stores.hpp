#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "games/frontline/v1/campaign.pb.h"
#include "protocol/result.hpp"

// What a hangar holds, and the limits on it.
namespace muster::frontline::campaign {

inline constexpr std::uint32_t max_credits = 100'000'000;
inline constexpr std::uint32_t max_repair_share = 3;
// Of one type of weapon.
inline constexpr std::uint32_t max_stock = 99;
inline constexpr int max_weapon_types = 128;
// In store and on order together.
inline constexpr int max_spares = 16;
inline constexpr int max_mounts = 8;
// A crew's health or a machine's condition.
inline constexpr std::uint32_t whole = 100;

// What people write for an empty mount.
inline constexpr std::string_view no_weapon = "none";

v1::Hangar::Crew fresh_crew(const std::string& name, const v1::Loadout& loadout);

std::uint32_t stock_of(const v1::Hangar& hangar, std::string_view weapon);
void set_stock(v1::Hangar& hangar, const std::string& weapon, std::uint32_t count);
// False, and nothing changes, if the armoury has no room for it.
bool store_weapon(v1::Hangar& hangar, const std::string& weapon);
// False if there is none.
bool take_weapon(v1::Hangar& hangar, const std::string& weapon);

bool has_room_for_chassis(const v1::Hangar& hangar);
void store_chassis(v1::Hangar& hangar, const std::string& name, std::uint32_t condition);

// What is past the limit is lost.
void earn(v1::Hangar& hangar, std::uint64_t credits);

// For one that comes from outside.
Result<> check_hangar(const v1::Hangar& hangar);

}  // namespace muster::frontline::campaign

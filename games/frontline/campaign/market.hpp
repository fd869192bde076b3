#pragma once

#include <cstdint>
#include <string>

#include "games/frontline/campaign/campaign.hpp"

namespace muster::frontline::campaign {

// A ruleset's equipment at a campaign's prices. What the ruleset does not list is worth nothing.
struct Market {
  const v1::Equipment& equipment;
  const Terms& terms;

  std::uint64_t weapon_price(const std::string& name) const;
  std::uint64_t chassis_price(const std::string& name) const;

  // What it costs to make a machine whole, at `percent` of its price for a repair from nothing.
  std::uint32_t repair_cost(const v1::Hangar::Crew& crew, std::int32_t percent) const;
  // Repairs as far as the budget goes, and returns the cost.
  std::uint32_t repair(v1::Hangar::Crew& crew, std::int32_t percent, std::uint32_t budget) const;

  // With its chassis's stock weapons if it names none. It fails if it is not one that the ruleset allows.
  Result<v1::Loadout> issue(const v1::Loadout& loadout) const;
};

constexpr std::uint64_t percent_of(std::uint64_t amount, std::int64_t percent) {
  return amount * static_cast<std::uint64_t>(percent) / 100;
}

// For people; the name itself if the equipment does not list it.
std::string weapon_title(const v1::Equipment& equipment, const std::string& name);
std::string chassis_title(const v1::Equipment& equipment, const std::string& name);

}  // namespace muster::frontline::campaign

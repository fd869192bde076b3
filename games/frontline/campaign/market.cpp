#include "games/frontline/campaign/market.hpp"

#include <algorithm>

#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"

namespace muster::frontline::campaign {
namespace {

// A point of condition is a hundredth of a percentage of the price.
constexpr std::uint64_t repair_scale = 10'000;

std::uint32_t cost_of_points(std::uint64_t scaled_rate, std::uint32_t points) {
  return static_cast<std::uint32_t>(((scaled_rate * points) + repair_scale - 1) / repair_scale);
}

std::uint64_t scaled_rate_of(const v1::Equipment& equipment, const v1::Hangar::Crew& crew,
                             std::int32_t percent) {
  return std::uint64_t{mission::price_of(equipment, crew.loadout())} * static_cast<std::uint64_t>(percent);
}

}  // namespace

std::uint64_t Market::weapon_price(const std::string& name) const {
  const auto* weapon = mission::find_weapon(equipment, name);
  return weapon == nullptr ? 0 : weapon->price();
}

std::uint64_t Market::chassis_price(const std::string& name) const {
  const auto* chassis = mission::find_chassis(equipment, name);
  return chassis == nullptr ? 0 : chassis->price();
}

std::uint32_t Market::repair_cost(const v1::Hangar::Crew& crew, std::int32_t percent) const {
  return cost_of_points(scaled_rate_of(equipment, crew, percent), whole - crew.condition());
}

std::uint32_t Market::repair(v1::Hangar::Crew& crew, std::int32_t percent, std::uint32_t budget) const {
  const std::uint64_t rate = scaled_rate_of(equipment, crew, percent);
  const std::uint64_t affordable = rate == 0 ? whole : budget * repair_scale / rate;
  const auto points =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(whole - crew.condition(), affordable));
  crew.set_condition(crew.condition() + points);
  return cost_of_points(rate, points);
}

Result<v1::Loadout> Market::issue(const v1::Loadout& loadout) const {
  const auto* chassis = mission::find_chassis(equipment, loadout.chassis());
  if (chassis != nullptr && loadout.weapons().empty()) return mission::stock_loadout(*chassis);
  return mission::check_loadout(equipment, loadout).map([&] { return loadout; });
}

std::string weapon_title(const v1::Equipment& equipment, const std::string& name) {
  const auto* weapon = mission::find_weapon(equipment, name);
  return weapon == nullptr ? name : weapon->title();
}

std::string chassis_title(const v1::Equipment& equipment, const std::string& name) {
  const auto* chassis = mission::find_chassis(equipment, name);
  return chassis == nullptr ? name : chassis->title();
}

}  // namespace muster::frontline::campaign

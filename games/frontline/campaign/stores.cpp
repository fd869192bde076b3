#include "games/frontline/campaign/stores.hpp"

#include <algorithm>
#include <utility>

#include "games/frontline/mission/equipment.hpp"
#include "games/frontline/mission/launch.hpp"
#include "protocol/text.hpp"

namespace muster::frontline::campaign {
namespace {

bool is_a_name(const std::string& text) {
  return check_name("name", text).has_value();
}

bool is_a_percentage(std::uint32_t value) {
  return value >= 1 && value <= whole;
}

bool is_sound_crew(const v1::Hangar::Crew& crew) {
  const auto& weapons = crew.loadout().weapons();
  return is_a_name(crew.name()) && is_a_percentage(crew.health()) && is_a_percentage(crew.condition()) &&
         crew.repair_share() <= max_repair_share && is_a_name(crew.loadout().chassis()) &&
         weapons.size() <= max_mounts && std::ranges::all_of(weapons, [](const std::string& name) {
           return name.empty() || is_a_name(name);
         });
}

bool is_sound_chassis(const v1::Hangar::Chassis& chassis) {
  return is_a_name(chassis.name()) && is_a_percentage(chassis.condition());
}

bool is_sound_stock(const v1::Hangar::Stock& stock) {
  return is_a_name(stock.weapon()) && stock.count() >= 1 && stock.count() <= max_stock;
}

}  // namespace

v1::Hangar::Crew fresh_crew(const std::string& name, const v1::Loadout& loadout) {
  v1::Hangar::Crew crew;
  crew.set_name(name);
  crew.set_health(whole);
  *crew.mutable_loadout() = loadout;
  crew.set_condition(whole);
  crew.set_repair_share(1);
  return crew;
}

std::uint32_t stock_of(const v1::Hangar& hangar, std::string_view weapon) {
  for (const v1::Hangar::Stock& stock : hangar.armoury()) {
    if (stock.weapon() == weapon) return stock.count();
  }
  return 0;
}

void set_stock(v1::Hangar& hangar, const std::string& weapon, std::uint32_t count) {
  auto& armoury = *hangar.mutable_armoury();
  int index = 0;
  while (index < armoury.size() && armoury[index].weapon() < weapon) ++index;
  if (index == armoury.size() || armoury[index].weapon() != weapon) {
    armoury.Add()->set_weapon(weapon);
    std::rotate(armoury.pointer_begin() + index, armoury.pointer_end() - 1, armoury.pointer_end());
  }
  armoury[index].set_count(count);
  if (count == 0) armoury.DeleteSubrange(index, 1);
}

bool store_weapon(v1::Hangar& hangar, const std::string& weapon) {
  const std::uint32_t count = stock_of(hangar, weapon);
  if (count == max_stock || (count == 0 && hangar.armoury_size() >= max_weapon_types)) return false;
  set_stock(hangar, weapon, count + 1);
  return true;
}

bool take_weapon(v1::Hangar& hangar, const std::string& weapon) {
  const std::uint32_t count = stock_of(hangar, weapon);
  if (count > 0) set_stock(hangar, weapon, count - 1);
  return count > 0;
}

bool has_room_for_chassis(const v1::Hangar& hangar) {
  return hangar.spares_size() + hangar.construction_size() < max_spares;
}

void store_chassis(v1::Hangar& hangar, const std::string& name, std::uint32_t condition) {
  v1::Hangar::Chassis& spare = *hangar.add_spares();
  spare.set_name(name);
  spare.set_condition(condition);
}

void earn(v1::Hangar& hangar, std::uint64_t credits) {
  hangar.set_credits(
      static_cast<std::uint32_t>(std::min<std::uint64_t>(hangar.credits() + credits, max_credits)));
}

Result<> check_hangar(const v1::Hangar& hangar) {
  if (hangar.crews().empty() || std::cmp_greater(hangar.crews_size(), mission::max_players))
    return fail("it has {} crews", hangar.crews_size());
  if (!std::ranges::all_of(hangar.crews(), is_sound_crew)) return fail("a crew or its machine is not valid");
  const auto& armoury = hangar.armoury();
  const auto out_of_order = [](const auto& a, const auto& b) { return a.weapon() >= b.weapon(); };
  if (armoury.size() > max_weapon_types || !std::ranges::all_of(armoury, is_sound_stock) ||
      std::ranges::adjacent_find(armoury, out_of_order) != armoury.end()) {
    return fail("its armoury is not valid");
  }
  if (hangar.spares_size() + hangar.construction_size() > max_spares ||
      !std::ranges::all_of(hangar.spares(), is_sound_chassis) ||
      !std::ranges::all_of(hangar.construction(), is_sound_chassis)) {
    return fail("its chassis are not valid");
  }
  if (hangar.credits() > max_credits || hangar.technology() > mission::max_technology)
    return fail("its credits or its technology are out of range");
  return {};
}

}  // namespace muster::frontline::campaign

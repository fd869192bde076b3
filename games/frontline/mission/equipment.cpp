#include "games/frontline/mission/equipment.hpp"

#include <algorithm>

#include "games/frontline/content/rules_missions.hpp"
#include "protocol/text.hpp"

namespace muster::frontline::mission {
namespace {

template <class Part>
const Part* part_named(const google::protobuf::RepeatedPtrField<Part>& parts, std::string_view name) {
  const auto found =
      std::find_if(parts.begin(), parts.end(), [&](const Part& part) { return part.name() == name; });
  return found == parts.end() ? nullptr : &*found;
}

tl::unexpected<Error> no_such_part(std::string_view what, std::string_view name, const auto& parts) {
  Names known;
  for (const auto& part : parts) known.push_back(part.name());
  const std::string written = printable(name, protocol::max_name_bytes);
  return fail("there is no {} '{}' to be had; {}", what, written, suggestion(written, known));
}

}  // namespace

Result<v1::Equipment> read_equipment(const ContentSource& source, std::string_view rules) {
  const auto file = source(ContentKind::rules, rules);
  if (!file) return pass_on(file);
  Faults faults;
  auto ruleset = read_ruleset(*file, source, faults);
  if (!ruleset) return pass_on(faults.verdict());
  if (!ruleset->missions) return fail("the ruleset '{}' has no 'missions' section", printable(rules));
  return std::move(ruleset->missions->equipment);
}

const v1::Equipment::Chassis* find_chassis(const v1::Equipment& equipment, std::string_view name) {
  return part_named(equipment.chassis(), name);
}

const v1::Equipment::Weapon* find_weapon(const v1::Equipment& equipment, std::string_view name) {
  return part_named(equipment.weapons(), name);
}

bool fits(const v1::Equipment::Weapon& weapon, const v1::Equipment::Mount& mount) {
  return weapon.slot() == mount.slot() && weapon.size() <= mount.size();
}

v1::Loadout stock_loadout(const v1::Equipment::Chassis& chassis) {
  v1::Loadout loadout;
  loadout.set_chassis(chassis.name());
  for (const v1::Equipment::Mount& mount : chassis.mounts()) loadout.add_weapons(mount.stock());
  return loadout;
}

Result<> check_loadout(const v1::Equipment& equipment, const v1::Loadout& loadout) {
  const v1::Equipment::Chassis* const chassis = find_chassis(equipment, loadout.chassis());
  if (chassis == nullptr) return no_such_part("chassis", loadout.chassis(), equipment.chassis());
  if (loadout.weapons_size() != chassis->mounts_size()) {
    return fail("the {} has {} mounts, and the loadout fills {}", chassis->title(), chassis->mounts_size(),
                loadout.weapons_size());
  }
  for (int at = 0; at < loadout.weapons_size(); ++at) {
    if (loadout.weapons(at).empty()) continue;
    const v1::Equipment::Weapon* const weapon = find_weapon(equipment, loadout.weapons(at));
    if (weapon == nullptr) return no_such_part("weapon", loadout.weapons(at), equipment.weapons());
    const v1::Equipment::Mount& mount = chassis->mounts(at);
    if (fits(*weapon, mount)) continue;
    return fail("the {} ({}, size {}) does not fit the {}'s mount ({}, size {})", weapon->title(),
                weapon->slot(), weapon->size(), chassis->title(), mount.slot(), mount.size());
  }
  return {};
}

std::uint32_t price_of(const v1::Equipment& equipment, const v1::Loadout& loadout) {
  const v1::Equipment::Chassis* const chassis = find_chassis(equipment, loadout.chassis());
  std::uint32_t price = chassis == nullptr ? 0 : chassis->price();
  for (const std::string& name : loadout.weapons()) {
    if (const v1::Equipment::Weapon* const weapon = find_weapon(equipment, name)) price += weapon->price();
  }
  return price;
}

v1::Equipment on_offer(const v1::Equipment& equipment, std::uint32_t technology) {
  v1::Equipment offer;
  for (const v1::Equipment::Weapon& weapon : equipment.weapons()) {
    if (weapon.technology() <= technology) *offer.add_weapons() = weapon;
  }
  for (const v1::Equipment::Chassis& chassis : equipment.chassis()) {
    if (chassis.technology() > technology) continue;
    for (v1::Equipment::Mount& mount : *(*offer.add_chassis() = chassis).mutable_mounts()) {
      if (find_weapon(offer, mount.stock()) == nullptr) mount.clear_stock();
    }
  }
  return offer;
}

sim::UnitType machine_of(const sim::Rules& rules, const v1::Equipment& equipment,
                         const v1::Loadout& loadout) {
  const v1::Equipment::Chassis& chassis = *find_chassis(equipment, loadout.chassis());
  sim::UnitType type = rules[rules.find_type(chassis.name()).value()];
  type.weapons.fill(sim::WeaponId::none);
  for (int at = 0; at < loadout.weapons_size(); ++at) {
    const auto weapon = std::ranges::find(rules.weapons, loadout.weapons(at), &sim::Weapon::name);
    if (weapon == rules.weapons.end()) continue;
    auto slot = static_cast<std::size_t>(std::ranges::find(slot_names, chassis.mounts(at).slot()) -
                                         slot_names.begin());
    while (type.weapons.at(slot) != sim::WeaponId::none) ++slot;
    type.weapons.at(slot) = static_cast<sim::WeaponId>(weapon - rules.weapons.begin());
  }
  return type;
}

}  // namespace muster::frontline::mission

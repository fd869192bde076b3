#include "games/frontline/campaign/hangar.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "protocol/text.hpp"

namespace muster::frontline::campaign {
namespace {

using Crew = v1::Hangar::Crew;

std::string shown(const std::string& name) {
  return printable(name, protocol::max_name_bytes);
}

// Carries out one command. After a failure the hangar is of no use.
class Foreman {
 public:
  Foreman(v1::Hangar& hangar, const Market& market) : hangar_(hangar), market_(market) {}

  Result<> refit(Crew& crew, const v1::Loadout& wanted) {
    if (const auto allowed = mission::check_loadout(market_.equipment, wanted); !allowed) return allowed;
    if (wanted.chassis() != crew.loadout().chassis()) {
      const auto spare = find_spare(wanted.chassis(), std::greater{});
      if (!spare) return pass_on(spare);
      const std::uint32_t condition = (*spare)->condition();
      hangar_.mutable_spares()->erase(*spare);
      store_chassis(hangar_, crew.loadout().chassis(), crew.condition());
      crew.set_condition(condition);
    }
    std::vector<std::string> taken_off(crew.loadout().weapons().begin(), crew.loadout().weapons().end());
    for (const std::string& weapon : wanted.weapons()) {
      if (const auto kept = std::ranges::find(taken_off, weapon); kept != taken_off.end()) {
        taken_off.erase(kept);
      } else if (!weapon.empty() && !take_weapon(hangar_, weapon)) {
        return fail("the armoury has no spare {}; buy one first", weapon);
      }
    }
    for (const std::string& weapon : taken_off) {
      if (const auto stored = weapon.empty() ? Result<>{} : store(weapon); !stored) return stored;
    }
    // Field by field, so that a client cannot have unknown ones stored.
    crew.mutable_loadout()->set_chassis(wanted.chassis());
    *crew.mutable_loadout()->mutable_weapons() = wanted.weapons();
    return {};
  }

  Result<> repair(Crew& crew) {
    const std::uint32_t before = crew.condition();
    if (before == whole) return fail("{}'s machine needs no repair", crew.name());
    const std::uint32_t cost = market_.repair(crew, market_.terms.rush_repair_percent, hangar_.credits());
    if (crew.condition() == before) return fail("{} credits pay for no repair", hangar_.credits());
    return pay(cost);
  }

  Result<> buy(const std::string& name) {
    const auto paid = pay_for(mission::find_weapon(market_.equipment, name), "weapon", name);
    return paid ? store(name) : paid;
  }

  Result<> sell(const std::string& name) {
    if (!take_weapon(hangar_, name)) return fail("the armoury has no spare {}", shown(name));
    earn(hangar_, percent_of(market_.weapon_price(name), market_.terms.resale_percent));
    return {};
  }

  Result<> order(const std::string& name) {
    const auto* chassis = mission::find_chassis(market_.equipment, name);
    if (const auto paid = pay_for(chassis, "chassis", name); !paid) return paid;
    if (!has_room_for_chassis(hangar_))
      return fail("the hangar holds {} spare chassis at most; sell one first", max_spares);
    if (chassis->build_time() == 0) {
      store_chassis(hangar_, name, whole);
      return {};
    }
    if (hangar_.construction_size() >= market_.terms.slipways)
      return fail("only {} chassis can be on order at once", market_.terms.slipways);
    v1::Hangar::Chassis& ordered = *hangar_.add_construction();
    ordered.set_name(name);
    ordered.set_condition(whole);
    ordered.set_missions_left(chassis->build_time());
    return {};
  }

  Result<> cancel(const std::string& name) {
    for (int index = hangar_.construction_size() - 1; index >= 0; --index) {
      if (hangar_.construction(index).name() != name) continue;
      hangar_.mutable_construction()->DeleteSubrange(index, 1);
      earn(hangar_, market_.chassis_price(name));
      return {};
    }
    return fail("no {} is on order", shown(name));
  }

  Result<> sell_chassis(const std::string& name) {
    const auto spare = find_spare(name, std::less{});
    if (!spare) return pass_on(spare);
    const std::uint64_t worth = percent_of(market_.chassis_price(name), (*spare)->condition());
    earn(hangar_, percent_of(worth, market_.terms.resale_percent));
    hangar_.mutable_spares()->erase(*spare);
    return {};
  }

 private:
  using Spare = google::protobuf::RepeatedPtrField<v1::Hangar::Chassis>::const_iterator;

  // That whose condition comes first in the order given.
  template <class Order>
  Result<Spare> find_spare(const std::string& name, Order before) const {
    const auto& spares = hangar_.spares();
    auto found = spares.end();
    for (auto spare = spares.begin(); spare != spares.end(); ++spare) {
      if (spare->name() == name && (found == spares.end() || before(spare->condition(), found->condition())))
        found = spare;
    }
    if (found == spares.end()) return fail("the hangar has no spare {} chassis", shown(name));
    return found;
  }

  Result<> pay(std::uint32_t price) {
    if (price > hangar_.credits())
      return fail("that costs {} credits, and you have {}", price, hangar_.credits());
    hangar_.set_credits(hangar_.credits() - price);
    return {};
  }

  template <class Ware>
  Result<> pay_for(const Ware* ware, std::string_view kind, const std::string& name) {
    if (ware == nullptr) return fail("there is no {} named '{}'", kind, shown(name));
    if (ware->technology() > hangar_.technology())
      return fail("{} needs technology {}, and you have {}", name, ware->technology(), hangar_.technology());
    return pay(ware->price());
  }

  Result<> store(const std::string& weapon) {
    if (!store_weapon(hangar_, weapon))
      return fail("the armoury has no room for a {}; sell one first", weapon);
    return {};
  }

  v1::Hangar& hangar_;
  const Market& market_;
};

Result<Crew*> crew_to_change(v1::Hangar& hangar, std::uint32_t sender, const v1::HangarCommand& command) {
  const std::uint32_t place = command.has_place() ? command.place() : sender;
  if (std::cmp_greater_equal(place, hangar.crews_size()))
    return fail("there is no such crew; the roster has {}", hangar.crews_size());
  Crew* crew = hangar.mutable_crews(static_cast<int>(place));
  if (place != sender && crew->claimed())
    return fail("{} is another player's crew; you may change your own and the wingmates'", crew->name());
  if (place == sender) crew->set_claimed(true);
  return crew;
}

Result<> carry_out(v1::Hangar& hangar, const Market& market, std::uint32_t sender,
                   const v1::HangarCommand& command) {
  using Command = v1::HangarCommand;
  Foreman foreman(hangar, market);
  const auto with_crew = [&](auto change) {
    return crew_to_change(hangar, sender, command).and_then(change);
  };
  switch (command.body_case()) {
    case Command::kRefit: return with_crew([&](Crew* crew) { return foreman.refit(*crew, command.refit()); });
    case Command::kRepair: return with_crew([&](Crew* crew) { return foreman.repair(*crew); });
    case Command::kRepairShare:
      if (command.repair_share() > max_repair_share)
        return fail("a repair share is 0 to {}", max_repair_share);
      return with_crew([&](Crew* crew) {
        crew->set_repair_share(command.repair_share());
        return Result<>{};
      });
    case Command::kBuy: return foreman.buy(command.buy());
    case Command::kSell: return foreman.sell(command.sell());
    case Command::kOrderChassis: return foreman.order(command.order_chassis());
    case Command::kCancelChassis: return foreman.cancel(command.cancel_chassis());
    case Command::kSellChassis: return foreman.sell_chassis(command.sell_chassis());
    case Command::BODY_NOT_SET: break;
  }
  return fail("this server does not know that hangar command");
}

}  // namespace

Result<v1::Hangar> obey(v1::Hangar hangar, const Market& market, protocol::Place sender,
                        const v1::HangarCommand& command) {
  const auto place = static_cast<std::uint32_t>(sender);
  if (std::cmp_greater_equal(place, hangar.crews_size()))
    return fail("the career has places for {} players only", hangar.crews_size());
  if (const auto done = carry_out(hangar, market, place, command); !done) return pass_on(done);
  return hangar;
}

v1::Loadout moved_onto(const v1::Equipment::Chassis& chassis, const Crew& crew, v1::Hangar stores,
                       const v1::Equipment& equipment) {
  std::vector<std::string> carried(crew.loadout().weapons().begin(), crew.loadout().weapons().end());
  v1::Loadout loadout;
  loadout.set_chassis(chassis.name());
  for (const v1::Equipment::Mount& mount : chassis.mounts()) {
    const auto kept = std::ranges::find_if(carried, [&](const std::string& name) {
      const auto* weapon = mission::find_weapon(equipment, name);
      return weapon != nullptr && mission::fits(*weapon, mount);
    });
    if (kept == carried.end()) {
      loadout.add_weapons(take_weapon(stores, mount.stock()) ? mount.stock() : "");
    } else {
      loadout.add_weapons(*kept);
      carried.erase(kept);
    }
  }
  return loadout;
}

Result<> adapt_to_rules(v1::Hangar& hangar, const Market& market, const v1::Loadout& reserve) {
  for (Crew& crew : *hangar.mutable_crews()) {
    if (mission::check_loadout(market.equipment, crew.loadout())) continue;
    const auto* chassis = mission::find_chassis(market.equipment, crew.loadout().chassis());
    if (chassis == nullptr) {
      chassis = mission::find_chassis(market.equipment, reserve.chassis());
      if (chassis == nullptr)
        return fail("the rules have neither the chassis '{}' nor '{}'", crew.loadout().chassis(),
                    reserve.chassis());
      if (has_room_for_chassis(hangar)) store_chassis(hangar, crew.loadout().chassis(), crew.condition());
    }
    v1::Loadout rebuilt = mission::stock_loadout(*chassis);
    for (int index = 0; index < crew.loadout().weapons_size(); ++index) {
      const std::string& name = crew.loadout().weapons(index);
      const auto* weapon = mission::find_weapon(market.equipment, name);
      if (weapon != nullptr && index < chassis->mounts_size() &&
          mission::fits(*weapon, chassis->mounts(index))) {
        rebuilt.set_weapons(index, name);
      } else if (!name.empty()) {
        store_weapon(hangar, name);
      }
    }
    *crew.mutable_loadout() = std::move(rebuilt);
  }
  return {};
}

}  // namespace muster::frontline::campaign

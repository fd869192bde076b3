#include "games/frontline/campaign/quartermaster.hpp"

#include <algorithm>
#include <utility>

#include "games/frontline/campaign/hangar.hpp"
#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"
#include "protocol/wire.hpp"

namespace muster::frontline::campaign {
namespace {

class Quartermaster {
 public:
  Quartermaster(const protocol::Campaigns& campaigns, Bytes career)
      : campaigns_(campaigns), career_(std::move(career)) {}

  Result<Bytes> visit() && {
    if (const auto looked = look(); !looked) return pass_on(looked);
    const int crews = details_.hangar().crews_size();
    for (int place = 0; place < crews; ++place) {
      change_chassis(place);
      repair(place);
    }
    order_chassis();
    for (int place = 0; place < crews; ++place) {
      for (int mount = 0; mount < crew(place).loadout().weapons_size(); ++mount) upgrade(place, mount);
    }
    return std::move(career_);
  }

 private:
  static constexpr std::uint32_t badly_damaged = 85;

  const v1::Hangar::Crew& crew(int place) const { return details_.hangar().crews(place); }

  std::uint32_t strength_of(const std::string& name) const {
    const auto* chassis = mission::find_chassis(equipment_, name);
    return chassis == nullptr ? 0 : chassis->health();
  }

  Result<> look() {
    const auto details = campaigns_.details(career_);
    if (!details) return pass_on(details);
    if (!protocol::parse_into(details_, *details)) return fail("that is not a career of Frontline");
    if (equipment_.chassis().empty()) equipment_ = details_.equipment();
    return {};
  }

  // A refusal only means doing without.
  bool send(int place, const v1::HangarCommand& command) {
    auto changed =
        campaigns_.change(career_, static_cast<protocol::Place>(place), command.SerializeAsString());
    if (!changed) return false;
    career_ = std::move(*changed);
    return look().has_value();
  }

  void refit(int place, v1::Loadout loadout) {
    v1::HangarCommand command;
    *command.mutable_refit() = std::move(loadout);
    send(place, command);
  }

  void change_chassis(int place) {
    std::string best = crew(place).loadout().chassis();
    for (const v1::Hangar::Chassis& spare : details_.hangar().spares()) {
      if (strength_of(spare.name()) > strength_of(best)) best = spare.name();
    }
    if (best == crew(place).loadout().chassis()) return;
    refit(place,
          moved_onto(*mission::find_chassis(equipment_, best), crew(place), details_.hangar(), equipment_));
  }

  void repair(int place) {
    v1::HangarCommand command;
    command.set_repair(true);
    if (crew(place).condition() < badly_damaged) send(place, command);
  }

  template <class Ware>
  bool can_buy(const Ware& ware) const {
    return ware.technology() <= details_.hangar().technology() && ware.price() <= details_.hangar().credits();
  }

  void order_chassis() {
    const v1::Equipment::Chassis* best = nullptr;
    for (const v1::Equipment::Chassis& chassis : equipment_.chassis()) {
      if (can_buy(chassis) && (best == nullptr || chassis.health() > best->health())) best = &chassis;
    }
    if (best == nullptr) return;
    const auto weaker = std::ranges::count_if(details_.hangar().crews(), [&](const v1::Hangar::Crew& one) {
      return strength_of(one.loadout().chassis()) < best->health();
    });
    v1::HangarCommand command;
    command.set_order_chassis(best->name());
    if (weaker > details_.hangar().construction_size()) send(0, command);
  }

  void upgrade(int place, int mount) {
    v1::Loadout loadout = crew(place).loadout();
    const auto* chassis = mission::find_chassis(equipment_, loadout.chassis());
    if (chassis == nullptr) return;
    const auto* best = mission::find_weapon(equipment_, loadout.weapons(mount));
    for (const v1::Equipment::Weapon& weapon : equipment_.weapons()) {
      const bool at_hand = stock_of(details_.hangar(), weapon.name()) > 0 || can_buy(weapon);
      if (at_hand && mission::fits(weapon, chassis->mounts(mount)) &&
          (best == nullptr || weapon.price() > best->price()))
        best = &weapon;
    }
    if (best == nullptr || best->name() == loadout.weapons(mount)) return;
    v1::HangarCommand purchase;
    purchase.set_buy(best->name());
    if (stock_of(details_.hangar(), best->name()) == 0 && !send(place, purchase)) return;
    loadout.set_weapons(mount, best->name());
    refit(place, std::move(loadout));
  }

  const protocol::Campaigns& campaigns_;
  Bytes career_;
  // Replaced by every command, unlike the equipment.
  v1::CareerDetails details_;
  v1::Equipment equipment_;
};

}  // namespace

Result<Bytes> visit_hangar(const protocol::Campaigns& campaigns, Bytes career) {
  return Quartermaster(campaigns, std::move(career)).visit();
}

}  // namespace muster::frontline::campaign

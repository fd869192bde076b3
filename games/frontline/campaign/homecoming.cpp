#include "games/frontline/campaign/homecoming.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "games/frontline/campaign/stores.hpp"
#include "games/frontline/mission/equipment.hpp"

namespace muster::frontline::campaign {
namespace {

using Lines = std::vector<std::string>;

// A ruleset may have hundreds, and a debriefing has to stay short.
std::string some_of(Lines names) {
  constexpr std::size_t most = 12;
  if (names.size() > most) {
    names[most - 1] = fmt::format("{} more", names.size() - most + 1);
    names.resize(most);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

// The first name that no crew has, going round the list from where the last recruit came.
std::string next_recruit(v1::Hangar& hangar, const Lines& names) {
  std::string name;
  for (std::size_t tries = 0; tries < names.size(); ++tries) {
    name = names[(hangar.recruits() + tries) % names.size()];
    if (std::ranges::none_of(hangar.crews(), [&](const auto& crew) { return crew.name() == name; })) break;
  }
  hangar.set_recruits(hangar.recruits() + 1);
  return name;
}

std::string recover_equipment(const Homecoming& back, v1::Hangar& hangar, const v1::Loadout& loadout,
                              std::uint32_t condition) {
  const Market& market = back.market;
  const bool serviceable = std::cmp_greater_equal(condition, market.terms.serviceable);
  std::uint64_t scrapped = 0;
  if (serviceable && has_room_for_chassis(hangar)) {
    store_chassis(hangar, loadout.chassis(), condition);
  } else {
    scrapped += market.chassis_price(loadout.chassis());
  }
  for (const std::string& weapon : loadout.weapons()) {
    if (!weapon.empty() && !(serviceable && store_weapon(hangar, weapon)))
      scrapped += market.weapon_price(weapon);
  }
  const std::uint64_t scrap = percent_of(scrapped, market.terms.scrap_percent);
  earn(hangar, scrap);
  const std::string title = chassis_title(market.equipment, loadout.chassis());
  if (!serviceable) return fmt::format("The {} is scrapped for {} credits.", title, scrap);
  if (scrapped > 0)
    return fmt::format("Of the {}, what finds no room in store is scrapped for {} credits.", title, scrap);
  return fmt::format("The {}, at {}%, goes into store with its weapons.", title, condition);
}

Lines replace_the_dead(const Homecoming& back, v1::Hangar& hangar) {
  Lines lines;
  for (int place = 0; place < hangar.crews_size(); ++place) {
    v1::Hangar::Crew& crew = *hangar.mutable_crews(place);
    const v1::MissionResult::Member& member = back.result.roster(place);
    const std::uint32_t condition = std::min(member.condition(), whole);
    const bool fallen = member.crew_health() == 0;
    if (fallen && !member.has_seat()) {
      const std::string equipment = recover_equipment(back, hangar, crew.loadout(), condition);
      const std::string recruit = next_recruit(hangar, back.recruits.names);
      lines.push_back(
          fmt::format("{} was killed, and {} takes the place. {}", crew.name(), recruit, equipment));
      const std::uint32_t share = crew.repair_share();
      crew = fresh_crew(recruit, back.recruits.loadout);
      crew.set_repair_share(share);
      continue;
    }
    if (fallen) lines.push_back(fmt::format("{} was pulled from the wreck, barely alive.", crew.name()));
    const auto healing = static_cast<std::uint32_t>(back.market.terms.healing);
    crew.set_health(std::clamp(std::min(member.crew_health(), whole) + healing, 1U, whole));
    crew.set_condition(condition);
    crew.set_claimed(member.has_seat());
    crew.set_missions(crew.missions() + 1);
    crew.set_kills(crew.kills() + member.kills());
  }
  if (lines.empty()) lines.emplace_back("Everybody came back.");
  return lines;
}

Lines fix_repair_shares(const Homecoming& back, v1::Hangar& hangar) {
  const Terms& terms = back.market.terms;
  // Fixed before anything is spent, so that no machine's share depends on its place in the roster.
  const std::uint64_t budget = hangar.credits();
  std::uint32_t weights = 0;
  for (const v1::Hangar::Crew& crew : hangar.crews())
    weights += crew.condition() < whole ? crew.repair_share() : 0;

  Lines lines;
  for (v1::Hangar::Crew& crew : *hangar.mutable_crews()) {
    const std::uint32_t before = crew.condition();
    if (before == whole) continue;
    crew.set_condition(std::max(before, static_cast<std::uint32_t>(terms.patched)));
    const auto share = static_cast<std::uint32_t>(weights == 0 ? 0 : budget * crew.repair_share() / weights);
    const std::uint32_t cost = back.market.repair(crew, terms.repair_percent, share);
    hangar.set_credits(hangar.credits() - cost);
    lines.push_back(fmt::format("{}'s {} goes from {}% to {}%, for {} of a share of {} credits.", crew.name(),
                                chassis_title(back.market.equipment, crew.loadout().chassis()), before,
                                crew.condition(), cost, share));
  }
  if (lines.empty()) lines.emplace_back("No machine needs repair.");
  return lines;
}

Lines add_salvage(const Homecoming& back, v1::Hangar& hangar) {
  earn(hangar, back.result.salvage_credits());
  Lines lines{fmt::format("Salvage and pay bring {} credits.", back.result.salvage_credits())};
  std::map<std::string, int> recovered;
  for (const std::string& name : back.result.salvage_weapons()) {
    // The ruleset may have changed since the launch.
    const auto* weapon = mission::find_weapon(back.market.equipment, name);
    if (weapon != nullptr && store_weapon(hangar, name)) ++recovered[weapon->title()];
  }
  Lines pieces;
  for (const auto& [title, count] : recovered) pieces.push_back(fmt::format("{} x {}", count, title));
  if (!pieces.empty()) lines.push_back(fmt::format("Recovered: {}.", some_of(std::move(pieces))));
  return lines;
}

Lines resupply(const Homecoming& back, v1::Hangar& hangar) {
  Lines pieces;
  for (const v1::Equipment::Weapon& weapon : back.market.equipment.weapons()) {
    if (weapon.technology() > hangar.technology()) continue;
    int count = 0;
    while (std::cmp_less(stock_of(hangar, weapon.name()), back.market.terms.resupply) &&
           store_weapon(hangar, weapon.name())) {
      ++count;
    }
    if (count > 0) pieces.push_back(fmt::format("{} x {}", count, weapon.title()));
  }
  if (pieces.empty()) return {"The armoury lacks nothing that the depot can send."};
  return {fmt::format("The depot sends {}.", some_of(std::move(pieces)))};
}

Lines unlock_technology(const Homecoming& back, v1::Hangar& hangar) {
  const std::uint32_t known = hangar.technology();
  if (back.technology <= known) return {fmt::format("Technology stays at level {}.", known)};
  hangar.set_technology(back.technology);
  Lines titles;
  const auto list_new = [&](const auto& wares) {
    for (const auto& ware : wares) {
      if (ware.technology() > known && ware.technology() <= back.technology) titles.push_back(ware.title());
    }
  };
  list_new(back.market.equipment.chassis());
  list_new(back.market.equipment.weapons());
  Lines lines{fmt::format("Technology reaches level {}.", back.technology)};
  if (!titles.empty()) lines.push_back(fmt::format("Now for sale: {}.", some_of(std::move(titles))));
  return lines;
}

Lines advance_construction(const Homecoming& back, v1::Hangar& hangar) {
  Lines lines;
  google::protobuf::RepeatedPtrField<v1::Hangar::Chassis> orders;
  orders.Swap(hangar.mutable_construction());
  for (v1::Hangar::Chassis& order : orders) {
    const std::string title = chassis_title(back.market.equipment, order.name());
    if (order.missions_left() <= 1) {
      store_chassis(hangar, order.name(), whole);
      lines.push_back(fmt::format("A {} is finished, and waits among the spares.", title));
    } else {
      order.set_missions_left(order.missions_left() - 1);
      lines.push_back(fmt::format("A {} needs {} more mission{}.", title, order.missions_left(),
                                  order.missions_left() == 1 ? "" : "s"));
      *hangar.add_construction() = order;
    }
  }
  if (lines.empty()) lines.emplace_back("No chassis is on order.");
  return lines;
}

}  // namespace

void come_home(const Homecoming& homecoming, v1::Hangar& hangar, v1::Debriefing& debriefing) {
  debriefing.set_credits_before(hangar.credits());
  const auto take_step = [&](const char* name, const char* title,
                             Lines (*take)(const Homecoming&, v1::Hangar&)) {
    v1::Debriefing::Step& step = *debriefing.add_steps();
    step.set_name(name);
    step.set_title(title);
    for (std::string& line : take(homecoming, hangar)) step.add_lines(std::move(line));
    step.set_credits(hangar.credits());
  };
  take_step("replacements", "Replacements", replace_the_dead);
  take_step("repairs", "Repairs", fix_repair_shares);
  take_step("salvage", "Salvage", add_salvage);
  take_step("resupply", "Resupply", resupply);
  take_step("technology", "Technology", unlock_technology);
  take_step("construction", "Construction", advance_construction);
}

}  // namespace muster::frontline::campaign

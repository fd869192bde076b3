#include "games/frontline/campaign/cross_check.hpp"

#include <algorithm>

#include "games/frontline/mission/equipment.hpp"

namespace muster::frontline::campaign {
namespace {

// Another file's faults are listed when that file is checked.
std::string first_line_of(const Error& error) {
  return error.message.substr(0, error.message.find('\n'));
}

template <class Wares>
std::string not_among(const std::string& name, const Wares& wares) {
  Names names;
  for (const auto& ware : wares) names.push_back(ware.name());
  return fmt::format("'{}' is not defined; {}", name, suggestion(name, names));
}

}  // namespace

void CrossCheck::rules(const Section& section, std::string_view key, const std::string& name) {
  rules_ = name;
  if (auto equipment = mission::read_equipment(*source_, name)) {
    equipment_ = std::move(*equipment);
  } else {
    section.fault(key, first_line_of(equipment.error()));
  }
}

void CrossCheck::loadout(const Section& section, const v1::Loadout& loadout) const {
  if (!equipment_ || !section.sound("chassis")) return;
  if (mission::find_chassis(*equipment_, loadout.chassis()) == nullptr) {
    section.fault("chassis", not_among(loadout.chassis(), equipment_->chassis()));
  } else if (!loadout.weapons().empty()) {
    if (const auto fits = mission::check_loadout(*equipment_, loadout); !fits)
      section.fault("weapons", fits.error().message);
  }
}

void CrossCheck::weapon(const Section& section, const std::string& name) const {
  if (equipment_ && mission::find_weapon(*equipment_, name) == nullptr)
    section.fault(name, not_among(name, equipment_->weapons()));
}

void CrossCheck::mission(const Section& section, std::string_view key, const std::string& name) {
  const auto [entry, is_new] = mission_faults_.try_emplace(name);
  if (is_new) entry->second = fault_in_mission(name);
  if (!entry->second.empty()) section.fault(key, entry->second);
}

std::string CrossCheck::fault_in_mission(const std::string& name) {
  const auto facts = mission::facts_of(*source_, name, &rulesets_);
  if (!facts) return first_line_of(facts.error());
  if (facts->rules != rules_)
    return fmt::format("'{}' has the rules '{}', and the campaign '{}'", name, facts->rules, rules_);
  if (facts->players < crews_)
    return fmt::format("'{}' has places for {}, and the campaign has {} crews", name, facts->players, crews_);
  for (const auto& counter : facts->counters) {
    const auto known = std::ranges::find_if(counters_, [&](const NamedCounter& other) {
      return other.name == counter.first || other.number == counter.second;
    });
    if (known == counters_.end()) {
      counters_.push_back({counter.first, counter.second, name});
    } else if (known->name != counter.first || known->number != counter.second) {
      return fmt::format(
          "'{}' calls counter {} '{}', and '{}' calls counter {} '{}'; counters last through a campaign, so "
          "give each one name and one number",
          name, counter.second, counter.first, known->mission, known->number, known->name);
    }
  }
  return {};
}

}  // namespace muster::frontline::campaign

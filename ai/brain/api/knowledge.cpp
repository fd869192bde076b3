#include "ai/brain/api/knowledge.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace muster::ai::brain {

// The match's order of rows depends on who has died in the fog, so every list is put in one of its own.
void Knowledge::take(Picture& fresh) {
  std::swap(before_, now_);
  std::swap(now_, fresh);
  name_units();
  std::ranges::sort(now_.units, {}, &KnownUnit::slot);
  std::ranges::sort(now_.blips, {}, [](const Blip& blip) {
    return std::tuple(blip.place.ground.z, blip.place.ground.x, blip.place.y);
  });
  std::ranges::sort(now_.wrecks, {}, [](const KnownWreck& wreck) {
    return std::tuple(wreck.position.z, wreck.position.x, wreck.type, wreck.metal);
  });
}

void Knowledge::name_units() {
  std::vector<KnownUnit*> strangers;
  for (KnownUnit& unit : now_.units) {
    if (const auto slot = slot_of(unit.handle)) {
      unit.slot = *slot;
    } else {
      strangers.push_back(&unit);
    }
  }
  std::ranges::sort(strangers, {}, [](const KnownUnit* unit) {
    return std::tuple(unit->seat, unit->type, unit->position.z, unit->position.x, unit->altitude,
                      unit->heading.raw, unit->health);
  });
  for (KnownUnit* unit : strangers) unit->slot = names_.by_handle[unit->handle.raw] = ++names_.last;
}

std::optional<std::uint32_t> Knowledge::slot_of(sim::UnitHandle unit) const {
  if (unit == sim::UnitHandle{}) return std::nullopt;
  if (now_.omniscient) return unit.slot();
  const auto name = names_.by_handle.find(unit.raw);
  return name == names_.by_handle.end() ? std::nullopt : std::optional(name->second);
}

const KnownUnit* Knowledge::find_in(const Picture& picture, sim::UnitHandle unit) const {
  const auto slot = slot_of(unit);
  return slot ? find_in(picture, unit, *slot) : nullptr;
}

const KnownUnit* Knowledge::find_in(const Picture& picture, sim::UnitHandle unit, std::uint32_t slot) {
  const auto found = std::ranges::lower_bound(picture.units, slot, {}, &KnownUnit::slot);
  return found != picture.units.end() && found->handle == unit ? &*found : nullptr;
}

// A script mostly reads several fields of one unit, and then of the next.
const KnownUnit* Knowledge::find(sim::UnitHandle unit, std::uint32_t slot) const {
  for (std::size_t index = last_found_; index < std::min(last_found_ + 4, now_.units.size()); ++index) {
    if (now_.units[index].handle == unit) return &now_.units[last_found_ = index];
  }
  const KnownUnit* found = find_in(now_, unit, slot);
  if (found != nullptr) last_found_ = static_cast<std::size_t>(found - now_.units.data());
  return found;
}

void Knowledge::move_to_squad(sim::UnitHandle unit, std::uint8_t squad) {
  if (const KnownUnit* found = find(unit))
    now_.units[static_cast<std::size_t>(found - now_.units.data())].squad = squad;
}

bool Knowledge::sees(const Picture& picture, const KnownUnit& unit) const {
  return !picture.omniscient || scenario_.team_of(unit.seat) == team_ ||
         (!unit.carried() && is_set(picture.seen, unit.position));
}

bool Knowledge::is_set(const std::vector<std::uint64_t>& sheet, sim::Vec2 place) const {
  // A picture holds one sheet, which stands where the first team's would.
  return fog_.test(sheet, fog_.teams().front(), place);
}

}  // namespace muster::ai::brain

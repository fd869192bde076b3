#include "ai/construction.hpp"

#include <algorithm>

namespace muster::ai {
namespace {

using sim::UnitType;
using sim::UnitTypeId;
using sim::Vec2;

// How much a type is needed now; the profile's weight multiplies it.
enum class Need : std::int32_t { none = 0, slight = 1, some = 4, plain = 10, strong = 60, urgent = 400 };

// Builders that can capture circle the base once the seat has this many builders.
constexpr std::int32_t builders_to_spare = 5;
constexpr sim::Length circle_radius = sim::world_units(216);
// Nothing is begun that the stock and so many seconds of income would not pay for.
constexpr std::int64_t seconds_of_credit = 45;
// A factory eats about this much metal a second, and about this much energy with each unit of metal.
constexpr std::int64_t metal_per_factory = 12;
constexpr std::int64_t energy_per_metal = 6;

struct Economy {
  Economy(const View& view, const Census& census)
      : metal(view.metal()),
        energy(view.energy()),
        spare_energy(energy.income + census.energy_to_come() - metal.income * energy_per_metal),
        builders(census.count_if([](const UnitType& type) { return type.is_builder(); })),
        factories(census.count_if([](const UnitType& type) { return type.is_factory(); })),
        mines(census.count_if([](const UnitType& type) { return type.on_metal_spot; })),
        plants(census.count_if(
            [](const UnitType& type) { return type.is_structure() && type.production.energy > 0; })) {}

  bool affords(const UnitType& type) const {
    return type.cost.metal / sim::Resources::per_unit <= metal.stock + metal.income * seconds_of_credit;
  }
  bool short_of_energy() const { return energy.stock < energy.storage / 3 || plants == 0; }
  bool rich() const { return metal.stock > metal.storage / 2; }

  Supply metal;
  Supply energy;
  std::int64_t spare_energy;  // A second, once all that is planned stands and all the metal is spent.
  std::int32_t builders;
  std::int32_t factories;
  std::int32_t mines;
  std::int32_t plants;
};

Need need_of_factory(const View& view, const Economy& now, const UnitType& type) {
  if (now.factories > 0) {
    if (now.short_of_energy()) return Need::none;
    const std::int64_t factories_fed = now.metal.income / metal_per_factory + (now.rich() ? 1 : 0);
    return now.factories < factories_fed ? Need::strong : Need::none;
  }
  // The first must be one that makes more builders, once there is an income to run it.
  const bool makes_builders =
      std::ranges::any_of(type.builds, [&](UnitTypeId made) { return view.type(made).is_builder(); });
  if (!makes_builders || now.plants < 2) return Need::none;
  return now.mines >= 3 ? Need::urgent : Need::slight;
}

Need need_of_structure(const View& view, const Economy& now, const UnitType& type) {
  if (type.production.energy > 0) {
    if (!now.affords(type)) return Need::none;
    if (now.spare_energy < 0 || now.plants < 2) return now.short_of_energy() ? Need::urgent : Need::strong;
    return now.factories > 0 && now.spare_energy < now.energy.income / 2 ? Need::some : Need::none;
  }
  if (type.on_metal_spot) return Need::strong;
  if (type.is_factory()) return need_of_factory(view, now, type);
  if (now.factories == 0 || !now.affords(type) || now.short_of_energy()) return Need::none;
  if (type.energy_use > 0) {
    const bool can_be_powered =
        now.energy.stock > now.energy.storage * 3 / 4 &&
        now.spare_energy * sim::Resources::per_unit >= type.energy_use * sim::ticks_per_second;
    return can_be_powered && !now.rich() ? Need::strong : Need::none;
  }
  return now.rich() ? Need::some : Need::slight;
}

Need need_of_unit(const Economy& now, const UnitType& type) {
  if (type.is_builder()) return now.builders < 4 ? Need::urgent : Need::plain;
  return now.affords(type) ? Need::plain : Need::slight;
}

void circle_base(Turn& turn, const Sites& sites, const OwnUnit& builder) {
  const sim::Angle next = direction_of(builder.position - sites.base()) + sim::degrees(60);
  turn.order(builder, sim::AtPlace{sim::Verb::move,
                                   turn.view().on_map(sites.base() + from_polar(next, circle_radius))});
}

// Frames whose builder has died or been called away.
Members abandoned_frames(Turn& turn) {
  Members frames;
  for (const OwnUnit& unit : turn.own()) {
    if (!unit.finished && std::ranges::count(turn.own(), unit.handle, &OwnUnit::working_on) == 0)
      frames.push_back(&unit);
  }
  return frames;
}

std::vector<Vec2> claimed_sites(const Members& builders) {
  std::vector<Vec2> claimed;
  for (const OwnUnit* builder : builders) {
    for (const Project& project : builder->projects) claimed.push_back(project.site);
  }
  return claimed;
}

}  // namespace

void run_factories(Turn& turn, Squad squad, const Preferences& preferences) {
  std::optional<Census> census;
  for (const OwnUnit* factory : turn.members(squad)) {
    const UnitType& type = turn.type_of(*factory);
    if (!type.is_factory() || factory->projects.size() > 1) continue;
    if (!census) census.emplace(turn);
    const Economy now(turn.view(), *census);
    const auto product = preferences.pick(turn, *census, type.builds, [&](UnitTypeId choice) {
      return static_cast<std::int32_t>(need_of_unit(now, turn.view().type(choice)));
    });
    if (!product) continue;
    turn.order(*factory, sim::Produce{*product});
    census->add_planned(*product);
  }
}

void run_builders(Turn& turn, const Preferences& preferences, const Sites& sites) {
  const View& view = turn.view();
  const Members builders = turn.members(Squad::construction);
  const auto count = static_cast<std::int32_t>(builders.size());
  const bool capturers_pause =
      view.tick() < view.computer_rules().hold_tick || count >= view.computer_rules().withhold_builders;
  Census census(turn);
  Members frames = abandoned_frames(turn);
  std::vector<Vec2> claimed = claimed_sites(builders);

  for (const OwnUnit* builder : builders) {
    const UnitType& type = turn.type_of(*builder);
    if (!builder->idle || !type.is_builder()) continue;
    if (type.captures && (capturers_pause || count >= builders_to_spare)) {
      if (count >= builders_to_spare) circle_base(turn, sites, *builder);
      continue;
    }
    if (!frames.empty()) {
      turn.order(*builder, sim::AtUnit{sim::Verb::repair, frames.back()->handle});
      frames.pop_back();
      continue;
    }
    const Economy now(view, census);
    const auto structure = preferences.pick(turn, census, type.builds, [&](UnitTypeId choice) {
      Need need = need_of_structure(view, now, view.type(choice));
      // A new kind of factory comes before another of the same.
      if (view.type(choice).is_factory() && census[choice] > 0) need = std::min(need, Need::some);
      return need != Need::none && sites.find(turn, *builder, choice, claimed)
                 ? static_cast<std::int32_t>(need)
                 : 0;
    });
    if (!structure) {
      circle_base(turn, sites, *builder);
      continue;
    }
    claimed.push_back(*sites.find(turn, *builder, *structure, claimed));
    census.add_planned(*structure);
    turn.order(*builder, sim::Build{*structure, claimed.back()});
  }
}

}  // namespace muster::ai

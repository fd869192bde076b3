#include "games/frontline/mission/source.hpp"

#include <algorithm>

namespace muster::frontline::mission {

std::vector<sim::UnitTypeId> Alternative::units_for(std::uint32_t players) const {
  std::vector<sim::UnitTypeId> all = units;
  for (std::uint32_t player = 1; player < players; ++player)
    all.insert(all.end(), per_player.begin(), per_player.end());
  return all;
}

bool Force::is_present(const Situation& situation) const {
  return when.holds(situation) &&
         std::ranges::any_of(alternatives, [&](const Alternative& one) { return one.when.holds(situation); });
}

bool Source::is_friendly(Owner owner) const {
  return owner == Owner::players || (owner != Owner::neutral && sides[sim::index_of(owner)].ally);
}

bool Source::is_present(const sim::Subject& subject, const Situation& situation) const {
  return subject.kind != sim::Subject::Kind::group || forces[subject.index].is_present(situation);
}

sim::Start Source::place_of_member(std::size_t n) const {
  // The first two, who may be alone, stand in the middle.
  constexpr std::array<std::int32_t, 4> files{1, 2, 0, 3};
  const sim::Block ranks{{}, 0, files.size(), sim::world_units(48), {}, {}};
  const auto rank = static_cast<std::int32_t>(n / files.size());
  return {place_in_block(start, ranks, (rank * ranks.columns) + files.at(n % files.size())), start.facing};
}

sim::UnitTypeId add_variant(sim::Rules& rules, sim::UnitType type) {
  type.name += fmt::format("{}{}", variant_mark, rules.unit_types.size());
  rules.unit_types.push_back(std::move(type));
  return static_cast<sim::UnitTypeId>(rules.unit_types.size() - 1);
}

}  // namespace muster::frontline::mission

#include "games/frontline/records/sector_chart.hpp"

#include <utility>

#include "games/frontline/records/measures.hpp"

namespace muster::frontline::records {
namespace {

std::vector<Sector> sectors_of(const sim::Territory& territory) {
  static_assert(Sector::per_row == sim::max_map_sectors);
  std::vector<Sector> rows;
  territory.owner.for_each_cell([&](sim::Cell sector) {
    if (territory.owner[sector] == sim::TeamId::none) return;
    rows.push_back({Sector::id_at(static_cast<std::uint32_t>(sector.x), static_cast<std::uint32_t>(sector.z)),
                    number_of(territory.owner[sector]),
                    static_cast<std::uint32_t>(territory.steps_to_front[sector] + 1)});
  });
  return rows;
}

}  // namespace

bool SectorChart::note_structures() {
  const sim::World& world = perspective_.world();
  const sim::Units& units = world.state().units;
  const auto stands_in_sight = [&](sim::Row row) {
    return world.scenario().rules[units.type[row]].is_structure() && units.work_left[row] == 0 &&
           units.seat[row] != world.scenario().neutral_seat() &&
           perspective_.awareness(row) == sim::Awareness::seen;
  };
  bool changed = std::erase_if(structures_, [&](const auto& entry) {
                   const auto& [handle, sighting] = entry;
                   const auto row = world.find({handle});
                   if (row && stands_in_sight(*row)) return false;
                   return sighting.team == perspective_.team() || perspective_.sees(sighting.place);
                 }) > 0;
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (!stands_in_sight(row)) continue;
    const Sighting now{units.position[row], world.scenario().team_of(units.seat[row])};
    changed = std::exchange(structures_[units.handle[row].raw], now) != now || changed;
  }
  return changed;
}

// It knows of no alliance but its own.
bool SectorChart::note_alliances() {
  const sim::TeamId own = perspective_.team();
  const sim::TeamSet enemies = perspective_.world().enemies_of(own);
  sim::Hostility known;
  for (std::size_t index = 0; index < known.size(); ++index) {
    const auto team = static_cast<sim::TeamId>(index);
    known[index] = team == own ? enemies : sim::TeamSet::all_but(team);
    if (!enemies.has(team)) known[index].remove(own);
  }
  return std::exchange(hostility_, known) != known;
}

std::vector<Sector> SectorChart::sectors() {
  if (perspective_.rounds_only()) return {};
  if (!perspective_.fogged()) return sectors_of(perspective_.world().territory());
  if (perspective_.team() == sim::TeamId::none) return {};
  const bool built = note_structures();
  const bool allied = note_alliances();
  if (!std::exchange(drawn_, true) || built || allied) {
    std::vector<sim::Claim> claims;
    claims.reserve(structures_.size());
    for (const auto& [handle, sighting] : structures_)
      claims.push_back({sim::sector_at(sighting.place), sighting.team});
    charted_ = sectors_of({perspective_.world().scenario(), claims, hostility_});
  }
  return charted_;
}

}  // namespace muster::frontline::records

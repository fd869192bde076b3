#include "sim/war_map/territory.hpp"

#include <algorithm>
#include <vector>

namespace muster::sim {
namespace {

void grant_holdings(const Scenario& scenario, Raster<TeamId>& owner) {
  for (const Holding& holding : scenario.map.holdings) {
    const auto seat = scenario.seat_at(holding.start);
    if (!seat) continue;
    owner.for_each_cell([&](Cell sector) {
      const Vec2 centre{sector_size * sector.x + sector_size / 2, sector_size * sector.z + sector_size / 2};
      if (centre.x >= holding.north_west.x && centre.x <= holding.south_east.x &&
          centre.z >= holding.north_west.z && centre.z <= holding.south_east.z) {
        owner[sector] = scenario.team_of(*seat);
      }
    });
  }
}

// The first ring round the sector that has any structures decides: the team with most there, unless it ties.
TeamId strongest_claimant(const Raster<std::vector<TeamId>>& structures, Cell sector, std::int32_t reach) {
  std::array<std::int32_t, max_teams> counts{};
  bool any = false;
  for (std::int32_t ring = 0; ring <= reach && !any; ++ring) {
    any_in_ring(sector, ring, [&](Cell near) {
      if (!structures.contains(near)) return false;
      for (const TeamId team : structures[near]) ++counts[index_of(team)];
      any = any || !structures[near].empty();
      return false;
    });
  }
  if (!any) return TeamId::none;
  const auto* const most = std::ranges::max_element(counts);
  return std::ranges::count(counts, *most) == 1 ? static_cast<TeamId>(most - counts.data()) : TeamId::none;
}

}  // namespace

Territory::Territory(const Scenario& scenario, std::span<const Claim> claims, const Hostility& hostility)
    : owner(sector_at(scenario.map.size), TeamId::none), steps_to_front(owner.size(), no_front) {
  if (scenario.map.holdings.empty()) {
    Raster<std::vector<TeamId>> structures(owner.size());
    for (const Claim& claim : claims) structures[claim.sector].push_back(claim.team);
    owner.for_each_cell([&](Cell sector) {
      owner[sector] = strongest_claimant(structures, sector, scenario.rules.doctrine.claim_sectors);
    });
  } else {
    grant_holdings(scenario, owner);
  }

  std::vector<Cell> reached;
  owner.for_each_cell([&](Cell sector) {
    const auto is_enemys = [&](Cell side) {
      const Cell next = sector + side;
      return owner.contains(next) && owner[next] != TeamId::none &&
             hostility[index_of(owner[sector])].has(owner[next]);
    };
    if (owner[sector] == TeamId::none || std::ranges::none_of(four_sides, is_enemys)) return;
    steps_to_front[sector] = 0;
    reached.push_back(sector);
  });
  for (std::size_t index = 0; index < reached.size(); ++index) {
    const Cell sector = reached[index];
    for (const Cell side : four_sides) {
      const Cell next = sector + side;
      if (!owner.contains(next) || steps_to_front[next] != no_front) continue;
      steps_to_front[next] = steps_to_front[sector] + 1;
      reached.push_back(next);
    }
  }
}

}  // namespace muster::sim

#include "sim/neighbour_grid.hpp"

#include <numeric>

#include "sim/scale.hpp"

namespace muster::sim {

void NeighbourGrid::rebuild(std::span<const Member> members) {
  // About four buckets a member keeps sharing rare. More than the largest map has cells would be idle.
  const std::int32_t widest = cell_of(sector_size * max_map_sectors);
  std::size_t buckets = 1;
  for (side_ = 1; side_ < widest && buckets < 4 * members.size(); side_ *= 2) buckets *= 4;

  starts_.assign(buckets + 1, 0);
  teams_.assign(buckets, TeamSet{});
  const auto bucket_for = [this](const Member& member) {
    return bucket_of(cell_of(member.position.x), cell_of(member.position.z));
  };
  for (const Member& member : members) {
    ++starts_[bucket_for(member)];
    teams_[bucket_for(member)].add(member.team);
  }
  // Each entry becomes its bucket's end, and filling from the back walks it down to the start.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(members.size());
  for (std::size_t i = members.size(); i-- > 0;) sorted_[--starts_[bucket_for(members[i])]] = members[i];
}

std::optional<Row> NeighbourGrid::nearest(Vec2 centre, Length reach, TeamSet teams) const {
  std::optional<Row> best;
  Area best_distance = squared(reach);
  const auto search_cell = [&](std::int32_t x, std::int32_t z) {
    for (const Member& member : bucket_if_any(x, z, teams)) {
      const Area distance = squared(member.position - centre);
      if (distance > best_distance || !teams.meets(TeamSet::only(member.team))) continue;
      if (!best || distance < best_distance || member.row < *best) best = member.row;
      best_distance = distance;
    }
  };

  // Square rings outwards, until a ring lies beyond the best so far or the table has wrapped.
  const std::int32_t x = cell_of(centre.x);
  const std::int32_t z = cell_of(centre.z);
  const Length cell{1 << shift_};
  search_cell(x, z);
  for (std::int32_t ring = 1; ring <= side_ / 2 && squared(cell * (ring - 1)) <= best_distance; ++ring) {
    for (std::int32_t along = -ring; along < ring; ++along) {
      search_cell(x + along, z - ring);
      search_cell(x + ring, z + along);
      search_cell(x - along, z + ring);
      search_cell(x - ring, z - along);
    }
  }
  return best;
}

}  // namespace muster::sim

#include "sim/neighbour_grid.hpp"

#include <numeric>

namespace muster::sim {

void NeighbourGrid::rebuild(std::span<const Member> members) {
  // About two buckets a member keeps sharing rare. More than the map has cells would be idle.
  std::size_t buckets = 1;
  for (side_ = 1; side_ < widest_ && buckets < 2 * members.size(); side_ *= 2) buckets *= 4;

  starts_.assign(buckets + 1, 0);
  teams_.assign(buckets, TeamSet{});
  present_ = {};
  const auto bucket_for = [this](const Member& member) {
    return bucket_of(cell_of(member.position.x), cell_of(member.position.z));
  };
  for (const Member& member : members) {
    ++starts_[bucket_for(member)];
    teams_[bucket_for(member)].add(member.team);
    present_.add(member.team);
  }
  // Each entry becomes its bucket's end, and filling from the back walks it down to the start.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(members.size());
  for (std::size_t i = members.size(); i-- > 0;) sorted_[--starts_[bucket_for(members[i])]] = members[i];
}

}  // namespace muster::sim

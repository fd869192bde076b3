#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/ground/cell.hpp"
#include "sim/ids.hpp"
#include "sim/math/length.hpp"
#include "sim/scale.hpp"

namespace muster::sim {

// A uniform grid, rebuilt by counting sort. Its table wraps round and is sized by the number of members,
// so a few units on a large map cost little. Cells that share a bucket are told apart by exact distance.
class NeighbourGrid {
 public:
  struct Member {
    Vec2 position;
    Row row = 0;
    TeamId team{};
  };

  // A cell is 2^cell_bits u wide.
  explicit NeighbourGrid(unsigned cell_bits, Length widest = sector_size * max_map_sectors)
      : shift_(cell_bits + 16), widest_(cell_of(widest)) {}

  void rebuild(std::span<const Member> members);

  // Every member of those teams within reach, once, in an order that follows from the members alone.
  void for_each_within(Vec2 centre, Length reach, TeamSet teams, auto&& visit) const {
    const Window window = window_round(centre, reach);
    for (std::int32_t z = window.north; z <= window.south; ++z) {
      for (std::int32_t x = window.west; x <= window.east; ++x) {
        for (const Member& member : bucket_if_any(x, z, teams)) {
          if (teams.has(member.team) && within(member.position - centre, reach)) visit(member);
        }
      }
    }
  }

  // The members, those of one cell together.
  std::span<const Member> members() const { return sorted_; }

  // What for_each_within() would choose from, in its order, as a few runs of members().
  void for_each_run_near(Vec2 centre, Length reach, auto&& visit) const {
    const Window window = window_round(centre, reach);
    const std::int32_t width = window.east - window.west + 1;
    const std::int32_t before_wrapping = std::min(width, side_ - (window.west & (side_ - 1)));
    for (std::int32_t z = window.north; z <= window.south; ++z) {
      visit(run_of(bucket_of(window.west, z), before_wrapping));
      if (before_wrapping < width) visit(run_of(bucket_of(0, z), width - before_wrapping));
    }
  }

  // Of two equally near, the lower row.
  std::optional<Row> nearest(Vec2 centre, Length reach, TeamSet teams) const {
    return nearest(centre, reach, teams, [](const Member&) { return true; });
  }

  std::optional<Row> nearest(Vec2 centre, Length reach, TeamSet teams, auto&& wanted) const {
    std::optional<Row> best;
    if (!present_.meets(teams)) return best;
    Area best_distance = squared(reach);
    const auto search = [&](Cell cell) {
      for (const Member& member : bucket_if_any(cell.x, cell.z, teams)) {
        const Area distance = squared(member.position - centre);
        if (distance > best_distance || (best && distance == best_distance && member.row >= *best)) continue;
        if (!teams.has(member.team) || !wanted(member)) continue;
        best = member.row;
        best_distance = distance;
      }
      return false;
    };
    // Square rings outwards, until a ring lies beyond the best so far or the table has wrapped.
    const Length width{1 << shift_};
    for (std::int32_t ring = 0; ring <= side_ / 2 && squared(width * std::max(0, ring - 1)) <= best_distance;
         ++ring) {
      any_in_ring({cell_of(centre.x), cell_of(centre.z)}, ring, search);
    }
    return best;
  }

 private:
  // Cells, with both ends included.
  struct Window {
    std::int32_t west;
    std::int32_t north;
    std::int32_t east;
    std::int32_t south;
  };

  std::int32_t cell_of(Length coordinate) const { return coordinate.raw >> shift_; }

  // No wider than the table, so that no bucket comes twice.
  Window window_round(Vec2 centre, Length reach) const {
    const std::int32_t west = cell_of(centre.x - reach);
    const std::int32_t north = cell_of(centre.z - reach);
    return {west, north, std::min(cell_of(centre.x + reach), west + side_ - 1),
            std::min(cell_of(centre.z + reach), north + side_ - 1)};
  }

  std::size_t bucket_of(std::int32_t x, std::int32_t z) const {
    const std::int32_t bucket = (z & (side_ - 1)) * side_ + (x & (side_ - 1));
    return static_cast<std::size_t>(bucket);
  }

  std::span<const Member> bucket_if_any(std::int32_t x, std::int32_t z, TeamSet teams) const {
    const std::size_t bucket = bucket_of(x, z);
    return teams_[bucket].meets(teams) ? run_of(bucket, 1) : std::span<const Member>{};
  }

  std::span<const Member> run_of(std::size_t first, std::int32_t buckets) const {
    return {sorted_.data() + starts_[first],
            sorted_.data() + starts_[first + static_cast<std::size_t>(buckets)]};
  }

  unsigned shift_;
  std::int32_t widest_;
  std::int32_t side_ = 1;
  TeamSet present_;
  std::vector<Member> sorted_;
  std::vector<std::uint32_t> starts_{0, 0};
  std::vector<TeamSet> teams_{TeamSet{}};
};

}  // namespace muster::sim

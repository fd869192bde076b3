#include "sim/neighbour_grid.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/math/random.hpp"
#include "sim/scale.hpp"

namespace muster::sim {
namespace {

using Members = std::vector<NeighbourGrid::Member>;

constexpr Length map_side = sector_size * max_map_sectors;

struct Query {
  Vec2 centre;
  Length reach;
  TeamSet teams = TeamSet::all();
};

Vec2 at(std::int32_t x, std::int32_t z) {
  return {world_units(x), world_units(z)};
}

// Crowds from a heap in one cell to a scatter over the largest map. Half of them stand on a lattice, which
// makes ties, and puts members on the edges of cells and of reaches.
class Scene {
 public:
  explicit Scene(std::uint64_t seed)
      : random_(Random::stream(seed, 0)),
        extent_(map_side / (1 << random_.below(10))),
        origin_{Length{random_.below((map_side - extent_).raw)}, {}},
        step_(random_.below(2) == 0 ? 1 : world_units(8).raw) {}

  NeighbourGrid grid() { return NeighbourGrid(4U + static_cast<unsigned>(random_.below(5))); }

  Members members() {
    Members members(static_cast<std::size_t>(random_.below(1 << random_.below(10))));
    // Descending, so that the first of a tie to be met is not the lowest row.
    auto row = static_cast<Row>(members.size());
    for (auto& member : members) member = {place(), --row, static_cast<TeamId>(random_.below(3))};
    return members;
  }

  // The centre may be off the map.
  Query query() {
    const Length reach = snapped(below(std::min(extent_, max_reach)));
    return {place() - Vec2{reach, reach} * random_.below(2), reach,
            TeamSet{static_cast<std::uint64_t>(random_.below(8))}};
  }

 private:
  Length below(Length bound) { return {random_.below(bound.raw)}; }
  Length snapped(Length length) const { return length / step_ * step_; }
  Vec2 place() { return {snapped(origin_.x + below(extent_)), snapped(origin_.z + below(extent_))}; }

  Random random_;
  Length extent_;
  Vec2 origin_;
  std::int32_t step_;
};

// Nearest first, and then by row.
std::vector<Row> by_brute_force(Members members, const Query& query) {
  std::ranges::sort(members, {}, [&](const auto& member) {
    return std::pair(squared(member.position - query.centre).raw, member.row);
  });
  std::vector<Row> rows;
  for (const auto& member : members) {
    if (query.teams.meets(TeamSet::only(member.team)) && within(member.position - query.centre, query.reach))
      rows.push_back(member.row);
  }
  return rows;
}

std::vector<Row> visited(const NeighbourGrid& grid, const Query& query) {
  std::vector<Row> rows;
  grid.for_each_within(query.centre, query.reach, query.teams,
                       [&](const NeighbourGrid::Member& member) { rows.push_back(member.row); });
  return rows;
}

std::vector<Row> sorted(std::vector<Row> rows) {
  std::ranges::sort(rows);
  return rows;
}

RC_GTEST_PROP(NeighbourGrid, AgreesWithBruteForce, (std::uint64_t seed)) {
  Scene scene(seed);
  NeighbourGrid grid = scene.grid();
  const Members members = scene.members();
  grid.rebuild(members);
  for (int round = 0; round < 30; ++round) {
    const Query query = scene.query();
    const std::vector<Row> expected = by_brute_force(members, query);
    RC_ASSERT(sorted(visited(grid, query)) == sorted(expected));

    const std::optional<Row> nearest = grid.nearest(query.centre, query.reach, query.teams);
    RC_ASSERT(nearest.has_value() == !expected.empty());
    if (nearest) RC_ASSERT(*nearest == expected.front());
  }
}

// A client that loads a snapshot has a fresh grid, and must stay in step with the server's used one.
RC_GTEST_PROP(NeighbourGrid, VisitsInAnOrderThatOwesNothingToEarlierBuilds, (std::uint64_t seed)) {
  Scene scene(seed);
  NeighbourGrid fresh = scene.grid();
  NeighbourGrid used = fresh;
  used.rebuild(scene.members());
  const Members members = scene.members();
  used.rebuild(members);
  fresh.rebuild(members);
  for (int round = 0; round < 10; ++round) {
    const Query query = scene.query();
    RC_ASSERT(visited(used, query) == visited(fresh, query));
  }
}

RC_GTEST_PROP(NeighbourGrid, ItsRunsHoldTheSameMembersInTheSameOrder, (std::uint64_t seed)) {
  Scene scene(seed);
  NeighbourGrid grid = scene.grid();
  grid.rebuild(scene.members());
  for (int round = 0; round < 10; ++round) {
    const Query query = scene.query();
    std::vector<Row> rows;
    grid.for_each_run_near(query.centre, query.reach, [&](auto run) {
      for (const auto& member : run) {
        if (within(member.position - query.centre, query.reach)) rows.push_back(member.row);
      }
    });
    RC_ASSERT(rows == visited(grid, {query.centre, query.reach}));
  }
}

TEST(NeighbourGrid, FindsNobodyBeforeItsFirstBuild) {
  const NeighbourGrid grid(5);
  EXPECT_TRUE(visited(grid, {at(0, 0), max_reach}).empty());
  EXPECT_FALSE(grid.nearest(at(0, 0), max_reach, TeamSet::all()));
}

TEST(NeighbourGrid, TellsApartCellsThatShareABucket) {
  NeighbourGrid grid(5);
  grid.rebuild(Members{{at(10, 10), 0}, {at(10 + 2048, 10), 1}});
  EXPECT_EQ(visited(grid, {at(10 + 2048, 10), world_units(100)}), std::vector<Row>{1});
  EXPECT_EQ(sorted(visited(grid, {at(10, 10), world_units(2048)})), (std::vector<Row>{0, 1}));
}

TEST(NeighbourGrid, BreaksATieByRowEvenInAnOuterRing) {
  NeighbourGrid grid(5);
  grid.rebuild(Members{{at(32, 48), 7}, {at(64, 48), 3}});
  EXPECT_EQ(grid.nearest(at(48, 48), world_units(16), TeamSet::all()), 3U);
  EXPECT_FALSE(grid.nearest(at(48, 48), world_units(16) - Length{1}, TeamSet::all()));
}

}  // namespace
}  // namespace muster::sim

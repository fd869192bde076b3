#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/ground/regions.hpp"

namespace muster::sim {

// Tells a unit where to drive next. One search of the region graph, from the goal outwards, serves every
// unit bound there; a small field of costs round a region then serves every unit in it.
//
// Both are only caches: an answer depends on the open cells and the question, never on what was asked before.
// So they are in no snapshot, and a peer that has just loaded one gets the same answers.
class Navigator {
 public:
  explicit Navigator(Raster<std::uint8_t> open) : regions_(std::move(open)) {}

  // For open(), open_line() and nearest_open() only; the rest needs graph().
  const Regions& cells() const { return regions_; }
  const Regions& graph();
  void set_open(Cell cell, bool open) { regions_.set_open(cell, open); }

  // A point in a straight line from `from`, on the way to `anchor`. Both are open, and connected. Across
  // open country it keeps to the line towards `goal`, so that a group holds its shape.
  Vec2 next_waypoint(Vec2 from, Vec2 goal, Cell anchor);

  std::uint64_t searches() const { return searches_; }

 private:
  // Regions are ranked by cost from the goal, then by id, so no two rank alike.
  using Rank = std::pair<std::uint32_t, RegionId>;

  // Dijkstra's, run only as far as anybody has asked.
  struct Search {
    std::vector<std::uint32_t> cost;
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> frontier;

    Rank rank(RegionId region) const { return {cost[region], region}; }
  };

  // Costs over the blocks round one region, three by three.
  struct Field {
    Cell corner;
    Raster<std::uint32_t> cost;
  };

  enum class Zone : std::uint8_t { barred, nearer_the_goal, here };

  // Dijkstra's over a field, until every cell of the region in its middle has a cost.
  struct Flood {
    using Entry = std::tuple<std::uint32_t, std::int32_t, std::int32_t>;  // Cost, x and z.

    Raster<Zone> zones;
    std::int32_t cells_left_here = 0;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier{};
  };

  Search& search_as_far_as(RegionId region, RegionId goal);
  const Field& field_towards(Cell from, Cell anchor, const Search& search);
  Field make_field(Cell from, Cell anchor, const Search& search) const;
  void spread(Flood& flood, Field& field) const;
  bool can_step(Cell from, Cell step) const;
  Vec2 farthest_in_sight(Vec2 from, const Field& field) const;

  Regions regions_;
  std::map<RegionId, Search> by_goal_;
  std::map<std::pair<RegionId, std::uint64_t>, Field> fields_;
  std::uint64_t searches_ = 0;
};

}  // namespace muster::sim

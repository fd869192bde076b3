#include <algorithm>
#include <array>
#include <queue>
#include <set>
#include <tuple>

#include "sim/movement/formation.hpp"

namespace muster::sim {
namespace {

// Up to `count` points of a lattice round the anchor, nearest first, each joined to an earlier one by a way
// that `joined` accepts. So a group fills a valley, and never straddles a cliff.
std::vector<Vec2> spread_out(const Map& map, Vec2 anchor, Length spacing, std::size_t count, auto joined) {
  using Point = std::tuple<std::int32_t, std::int32_t, std::int32_t>;  // Squared distance, x, z.
  std::priority_queue<Point, std::vector<Point>, std::greater<>> frontier;
  std::set<std::pair<std::int32_t, std::int32_t>> found{{0, 0}};
  const auto place_of = [&](Cell point) { return anchor + Vec2{spacing * point.x, spacing * point.z}; };
  std::vector<Vec2> spots;
  for (frontier.emplace(0, 0, 0); !frontier.empty() && spots.size() < count;) {
    const Cell point{std::get<1>(frontier.top()), std::get<2>(frontier.top())};
    frontier.pop();
    spots.push_back(place_of(point));
    for (const Cell side : four_sides) {
      const Cell next = point + side;
      if (!map.contains(place_of(next)) || found.contains({next.x, next.z}) ||
          !joined(spots.back(), place_of(next)))
        continue;
      found.emplace(next.x, next.z);
      frontier.emplace(next.x * next.x + next.z * next.z, next.x, next.z);
    }
  }
  return spots;
}

// Into rows from the north, each from the west. Doing it to both units and spots pairs them so that few
// paths cross.
template <class T>
void sort_into_ranks(std::vector<T>& items, auto place_of) {
  std::size_t width = 1;
  while (width * width < items.size()) ++width;
  std::ranges::stable_sort(items, {}, [&](const T& item) { return place_of(item).z; });
  for (std::size_t first = 0; first < items.size(); first += width) {
    std::ranges::stable_sort(std::span(items).subspan(first, std::min(width, items.size() - first)), {},
                             [&](const T& item) { return place_of(item).x; });
  }
}

void station_together(Battlefield& field, std::vector<Row> rows, Vec2 place, std::vector<Station>& stations) {
  const Units& units = field.state.units;
  const UnitType& kind = field.type_of(rows.front());
  Length radius{};
  for (const Row row : rows) radius = std::max(radius, field.type_of(row).radius);

  const Regions* regions = nullptr;
  if (kind.mobility == Mobility::ground || kind.mobility == Mobility::ship) {
    regions = &field.navigator(kind.mobility).graph();
    const Cell from = cell_at(units.position[rows.front()]);
    const Cell reachable =
        regions->open(from) ? regions->nearest_connected(from, cell_at(place)) : cell_at(place);
    if (reachable != cell_at(place)) place = centre_of(reachable);
  }
  std::vector<Vec2> spots =
      spread_out(field.scenario.map, place, radius * 5 / 2, rows.size(),
                 [&](Vec2 from, Vec2 to) { return regions == nullptr || regions->open_line(from, to); });
  // Where there is not room for all, the rest crowd in as best they can.
  spots.resize(rows.size(), place);
  sort_into_ranks(spots, [](Vec2 spot) { return spot; });
  sort_into_ranks(rows, [&](Row row) { return units.position[row]; });
  for (std::size_t index = 0; index < rows.size(); ++index)
    stations.push_back({rows[index], spots[index], place});
}

}  // namespace

std::vector<Station> take_stations(Battlefield& field, std::span<const Row> group, Vec2 place) {
  std::vector<Station> stations;
  for (const Mobility mobility :
       {Mobility::ground, Mobility::ship, Mobility::train, Mobility::plane, Mobility::helicopter}) {
    std::vector<Row> rows;
    std::ranges::copy_if(group, std::back_inserter(rows),
                         [&](Row row) { return field.type_of(row).mobility == mobility; });
    if (!rows.empty()) station_together(field, std::move(rows), place, stations);
  }
  return stations;
}

}  // namespace muster::sim

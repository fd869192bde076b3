#include "bench/march_scene.hpp"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "games/frontline/order_codec.hpp"

namespace muster::bench {
namespace {

constexpr std::string_view map_name = "march";
constexpr sim::SeatId marcher{0};
constexpr sim::Vec2 march_goal{sim::world_units(13'900), sim::world_units(13'900)};

constexpr std::string_view march_map = R"(format: 1
sectors: {{ east: 32, south: 32 }}
starts: [{{ x: 5000, z: 2600 }}, {{ x: 5000, z: 13800 }}]
army: [{{ unit: tank, count: {}, columns: {} }}]
landforms:
  - {{ raise: 150, at: [5800, 5200], to: [5800, 16384], radius: 40, slope: 60 }}
  - {{ raise: 150, at: [9500, 0], to: [9500, 7500], radius: 40, slope: 60 }}
)";

// Staggered, so that no straight line gets through.
std::string obstacles() {
  std::string lines;
  for (int z = 1000; z <= 10'600; z += 800) {
    for (int x = 6800 + z / 800 % 2 * 400; x <= 15'600; x += 800) {
      lines += fmt::format("  - {{ level: {}, at: [{}, {}], radius: 90, slope: 50 }}\n",
                           (x + z) / 800 % 2 == 0 ? 150 : -40, x, z);
    }
  }
  return lines;
}

}  // namespace

frontline::ContentLibrary march_content(std::uint32_t units_an_army) {
  std::uint32_t columns = 1;
  while (columns * columns < units_an_army) ++columns;
  frontline::ContentLibrary library;
  library.add(frontline::ContentKind::map, map_name,
              {"the march's map", fmt::format(march_map, units_an_army, columns) + obstacles()});
  return library;
}

v1::MatchSettings march_settings(std::uint64_t seed) {
  v1::MatchSettings settings;
  settings.set_map(std::string(map_name));
  settings.set_seed(seed);
  for (const std::uint32_t start : {0U, 1U}) {
    v1::SeatSettings& seat = *settings.add_seats();
    seat.set_player("human");
    seat.set_start(start);
  }
  return settings;
}

std::vector<v1::Order> marching_orders(const sim::World& world) {
  const sim::Units& units = world.state().units;
  std::vector<sim::Order> groups;
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (units.seat[row] != marcher) continue;
    if (groups.empty() || groups.back().units.size() == sim::max_units_per_order)
      groups.push_back({marcher, {}, sim::AtPlace{sim::Verb::move, march_goal}});
    groups.back().units.push_back(units.handle[row]);
  }
  std::vector<v1::Order> orders;
  for (const sim::Order& group : groups) {
    v1::Order& order = orders.emplace_back();
    order.set_sequence(static_cast<std::uint32_t>(orders.size()));
    order.set_payload(frontline::encode_order(group));
  }
  return orders;
}

sim::Length distance_left(const sim::World& world) {
  const sim::Units& units = world.state().units;
  std::int64_t sum = 0;
  std::int64_t count = 0;
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (units.seat[row] != marcher) continue;
    sum += length(units.position[row] - march_goal).raw;
    ++count;
  }
  return {static_cast<std::int32_t>(sum / std::max<std::int64_t>(count, 1))};
}

}  // namespace muster::bench

#include "bench/battle_scene.hpp"

#include <algorithm>
#include <utility>

#include "games/frontline/content/files.hpp"

namespace muster::bench {

using sim::Length;
using sim::Vec2;
using sim::world_units;

Result<Battle> set_up_battle(std::uint32_t units, std::uint64_t seed) {
  constexpr Length spacing = world_units(32);
  constexpr Length half_gap = world_units(400);
  constexpr Length beyond_the_middle = world_units(1500);

  const frontline::ContentLibrary library;
  auto rules =
      frontline::read_rules([&](auto kind, auto name) { return library.find(kind, name); }, "standard");
  if (!rules) return pass_on(rules);
  const auto tank = rules->find_type("tank");
  if (!tank) return fail("the standard rules have no tank");

  const auto a_side = static_cast<std::int32_t>(units / 2);
  std::int32_t wide = 1;
  while (wide * wide < 5 * a_side) ++wide;
  const std::int32_t sectors = std::max(16, (spacing * wide).raw / sim::sector_size.raw + 2);
  sim::Map map{.size = Vec2{sim::sector_size, sim::sector_size} * sectors};
  const Vec2 middle = map.size / 2;
  map.starts = {{middle - Vec2{half_gap, {}}, {}},
                {middle + Vec2{half_gap, {}}, sim::Angle{} + sim::degrees(180)}};
  map.army = {{*tank, a_side, wide, spacing, {}, {}}};

  Battle battle{
      sim::World({std::move(*rules), std::move(map), {{sim::TeamId{0}, 0}, {sim::TeamId{1}, 1}}, seed}), {}};
  const sim::Units& army = battle.world.state().units;
  for (sim::Row row = 0; row < army.size(); ++row) {
    const Length x =
        army.seat[row] == sim::SeatId{0} ? middle.x + beyond_the_middle : middle.x - beyond_the_middle;
    battle.opening.push_back({army.seat[row],
                              {army.handle[row]},
                              sim::AtPlace{sim::Verb::attack_move, {x, army.position[row].z}}});
  }
  return battle;
}

}  // namespace muster::bench

#include "fuzz/scenes.hpp"

#include "fuzz/quick_game.hpp"
#include "fuzz/target.hpp"
#include "games/frontline/order_codec.hpp"
#include "games/frontline/simulation.hpp"
#include "tests/sim/random_match.hpp"
#include "tests/support/results.hpp"

namespace muster::fuzz {
namespace {

Scene varied_scene(std::uint64_t seed, Tick ticks) {
  Scene scene{sim::test::varied_world(seed)};
  sim::Random random{seed};
  for (Tick tick = 0; tick < ticks; ++tick) scene.world.step(sim::test::random_orders(scene.world, random));
  while (scene.orders.size() < 100) {
    for (const sim::Order& order : sim::test::random_orders(scene.world, random))
      scene.orders.emplace_back(sim::index_of(order.seat), frontline::encode_order(order));
  }
  return scene;
}

Scene played_scene(const v1::Launch& launch, Tick ticks) {
  const auto simulation = test::must(quick_game().launch(launch));
  play(*simulation, ticks);
  const sim::World& played = frontline::world_of(*simulation);
  Scene scene{sim::World(played.scenario())};
  require(scene.world.load(played.state()).has_value(), "a played state loads");
  return scene;
}

}  // namespace

std::vector<Scene> make_scenes() {
  std::vector<Scene> scenes;
  scenes.push_back(played_scene(skirmish_launch(), 150));
  scenes.push_back(played_scene(mission_launch("first-light"), 150));
  scenes.push_back(varied_scene(1, 120));
  scenes.push_back(varied_scene(2, 300));
  return scenes;
}

}  // namespace muster::fuzz

#include "tests/determinism/pinned_scene.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "sim/state/checksum.hpp"
#include "sim/state/snapshot.hpp"
#include "tests/determinism/runner/bare_match.hpp"

namespace muster::test {
namespace {

// A prime, so that the saves fall at every phase of the simulation's timetables.
constexpr sim::Tick save_interval = 1801;
constexpr sim::Tick sample_interval = 10;

void save_and_load(sim::World& world) {
  sim::World fresh(world.scenario());
  const auto loaded = fresh.load(sim::read_snapshot(write_snapshot(world.state())).value());
  if (!loaded) throw std::runtime_error(loaded.error());
  world = std::move(fresh);
}

void sample(const sim::Units& units, PlayedScene& played) {
  for (sim::Row row = 0; row < units.size(); ++row) {
    if (units.action[row] != sim::SoldierAction::sentry) played.actions.insert(units.action[row]);
    if (units.step[row].task == sim::TaskKind::none || units.step[row].verb == sim::Verb::wait) continue;
    played.tasks.insert(units.step[row].task);
    played.engagements.insert(units.engagement[row]);
  }
}

}  // namespace

std::vector<PinnedMatch> pinned_scenes() {
  return {{"bridgehead", "standard"}, {"highlands", "standard"}, {"strait", "standard"}};
}

bool is_scene(const PinnedMatch& match) {
  return std::ranges::count(pinned_scenes(), match.map, &PinnedMatch::map) > 0;
}

PlayedScene play_scene(const PinnedMatch& scene, bool interrupted) {
  BareMatch match(scenario_of(scene));
  sim::World& world = match.world();
  PlayedScene played;
  std::map<sim::Event::Kind, int> counts;
  for (sim::Tick tick = 1; tick <= scene_length; ++tick) {
    match.step();
    for (const sim::Event& event : world.events()) {
      ++counts[event.kind];
      played.events.insert(event.kind);
      if (event.kind == sim::Event::Kind::launch)
        played.rounds.insert(world.scenario().rules[event.weapon].kind);
    }
    if (tick % sample_interval == 0) sample(world.state().units, played);
    if (interrupted && tick % save_interval == 0) save_and_load(world);
  }
  const sim::State& state = world.state();
  played.line = fmt::format("{} {} {:016x} launches {} kills {} retreats {} advances {}", scene.name(),
                            scene_length, checksum(state), state.globals.rounds_launched,
                            std::reduce(state.seats.kills.begin(), state.seats.kills.end()),
                            counts[sim::Event::Kind::retreat], counts[sim::Event::Kind::advance]);
  return played;
}

std::string scenes_path() {
  return MUSTER_SOURCE_DIR "/tests/determinism/scenes.txt";
}

}  // namespace muster::test

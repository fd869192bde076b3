#include "games/frontline/c-api/followed_match.hpp"

#include <utility>

#include "games/frontline/game.hpp"
#include "games/frontline/records/capture.hpp"
#include "games/frontline/records/codec.hpp"
#include "games/frontline/records/round_tracker.hpp"
#include "games/frontline/records/view.hpp"
#include "games/frontline/setup.hpp"
#include "games/frontline/simulation.hpp"
#include "protocol/text.hpp"
#include "protocol/wire.hpp"

namespace muster::frontline::c_api {
namespace {

// What a keyframe of everything would hold.
records::ViewState view_of_world(const sim::World& world, const records::Legend& legend) {
  const records::Perspective perspective(world, {}, {});
  records::ViewState view{records::capture(perspective, {}), legend, world.state().globals.tick};
  view.rounds = records::RoundTracker(perspective, legend).rounds();
  return view;
}

}  // namespace

Result<std::unique_ptr<FollowedMatch>> FollowedMatch::open(BytesView launch, bool lockstep) {
  auto match = std::make_unique<FollowedMatch>();
  if (!protocol::parse_into(match->launch_, launch)) return fail("the launch cannot be read");
  const Frontline game;
  if (match->launch_.game() != game.id())
    return fail("the match is of the game '{}', not {}", printable(match->launch_.game(), 80), game.id());
  if (!lockstep) {
    match->view_ = game.make_view();
    return match;
  }
  auto simulation = game.launch(match->launch_);
  if (!simulation) return pass_on(simulation);
  match->simulation_ = std::move(*simulation);
  auto almanac = Almanac::of(records::write_legend(world_of(*match->simulation_).scenario(), {}));
  if (!almanac) return pass_on(almanac);
  match->almanac_ = std::move(*almanac);
  return match;
}

void FollowedMatch::forget_view() {
  reading_.reset();
  almanac_.reset();
}

Result<> FollowedMatch::load(BytesView data) {
  reading_.reset();
  if (in_lockstep()) return simulation_->load(data);
  forget_view();
  return view_->load(data)
      .and_then([&] { return Almanac::of(records::legend_in(data)); })
      .map([&](std::unique_ptr<Almanac> almanac) { almanac_ = std::move(almanac); });
}

void FollowedMatch::step(std::span<const protocol::OrderView> orders) {
  reading_.reset();
  simulation_->step(orders);
}

Result<> FollowedMatch::apply(BytesView records) {
  reading_.reset();
  auto applied = view_->apply(records);
  if (!applied) forget_view();
  return applied;
}

const Reading& FollowedMatch::reading() {
  if (reading_) return *reading_;
  if (!in_lockstep()) return reading_.emplace(records::state_of(*view_), almanac());
  return reading_.emplace(view_of_world(world_of(*simulation_), almanac().legend), almanac());
}

Result<const sim::Terrain*> FollowedMatch::terrain() {
  if (in_lockstep()) return &world_of(*simulation_).terrain();
  if (!terrain_of_view_) {
    terrain_of_view_.emplace(scenario_of(launch_).map(
        [](const sim::Scenario& scenario) { return sim::Terrain(scenario.map, scenario.rules); }));
  }
  if (!*terrain_of_view_) return fail("the map cannot be read: {}", terrain_of_view_->error().message);
  return &**terrain_of_view_;
}

}  // namespace muster::frontline::c_api

#include "games/frontline/records/rounds.hpp"

#include <cmath>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "games/frontline/records/measures.hpp"
#include "games/frontline/records/round_check.hpp"
#include "tests/games/followed.hpp"
#include "tests/sim/random_match.hpp"
#include "tests/sim/scene.hpp"
#include "tests/support/results.hpp"

namespace muster::frontline::records {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

double distance(Point3 shown, sim::Vec3 truth) {
  using sim::test::real;
  return std::hypot(in_world_units(shown.ground.x) - real(truth.ground.x),
                    in_world_units(shown.ground.z) - real(truth.ground.z),
                    in_world_units(shown.y) - real(truth.y));
}

// Plays a world, and holds what a follower makes of each tick against what happened in it.
class Flights {
 public:
  Flights(const sim::World& world, Tick interval) : world_(world), feed_(world, rounds_only, interval) {}

  void follow() {
    note_truth();
    const std::vector<Round> before = feed_.state().rounds;
    if (!feed_.follow()) return;
    for (const auto& [tick, truth] : std::exchange(places_, {})) compare(before, tick, truth);
    for (const Event& event : feed_.events()) {
      if (event.kind == EventKind::detonation) told.emplace(event.tick, event.round, event.place);
      steers += event.kind == EventKind::steer ? 1 : 0;
    }
  }

  std::multiset<std::tuple<Tick, Id, Point3>> detonations;
  std::multiset<std::tuple<Tick, Id, Point3>> told;
  double worst = 0;
  int steers = 0;

 private:
  void note_truth() {
    const sim::State& state = world_.state();
    auto& places = places_[state.globals.tick];
    for (sim::Row row = 0; row < state.missiles.size(); ++row)
      places[id_of(state.missiles.id[row])] = state.missiles.position[row];
    for (sim::Row row = 0; row < state.projectiles.size(); ++row)
      places[id_of(state.projectiles.id[row])] = state.projectiles.position[row];
    for (const sim::Event& event : world_.events()) {
      if (event.kind == sim::Event::Kind::explosion)
        detonations.emplace(state.globals.tick, id_of(event.round), point_of(event.place));
    }
  }

  void compare(std::vector<Round> rounds, Tick tick, const std::map<Id, sim::Vec3>& truth) {
    const std::span<const Event> events = feed_.events();
    test::must(
        follow_rounds(rounds, {events.begin(), std::ranges::upper_bound(events, tick, {}, &Event::tick)}));
    for (const auto& [id, place] : truth) {
      const Round* round = find_row(rounds, id);
      ASSERT_NE(round, nullptr) << "round " << id << " at tick " << tick;
      worst = std::max(worst, distance(position_at(*round, tick, feed_.state().legend), place));
    }
  }

  const sim::World& world_;
  Followed feed_;
  std::map<Tick, std::map<Id, sim::Vec3>> places_;
};

TEST(Rounds, AreWithinFourUnitsOnEveryTickAndEachDetonationArrivesOnce) {
  std::uint64_t missiles = 0;
  int steers = 0;
  for (std::uint64_t seed = 1; seed <= sim::test::seed_count(4); ++seed) {
    SCOPED_TRACE(seed);
    sim::World world = sim::test::varied_world(seed);
    sim::Random random{seed};
    Flights flights(world, seed % 2 == 0 ? live_interval : track_interval);
    while (world.state().globals.tick < 600) {
      world.step(sim::test::random_orders(world, random));
      flights.follow();
    }
    EXPECT_LE(flights.worst, 4);
    EXPECT_EQ(flights.told, flights.detonations);
    EXPECT_EQ(flights.told.size(), world.state().globals.rounds_detonated);
    missiles += world.state().globals.missiles_launched;
    steers += flights.steers;
    RecordProperty("worst", std::to_string(flights.worst));
  }
  EXPECT_GT(missiles, 20U);
  EXPECT_GT(steers, 20);
}

TEST(Rounds, AProjectileIsSentOnlyAtItsLaunchAndItsEnd) {
  using namespace sim::test;
  Scene scene;
  scene.spawn(red, type::tank, at(500, 500));
  scene.spawn(blue, type::dummy, at(780, 530));
  Flights flights(scene.world(), live_interval);
  while (scene.tick() < seconds(10)) {
    scene.run(1);
    flights.follow();
  }
  EXPECT_GT(flights.told.size(), 3U);
  EXPECT_EQ(flights.steers, 0);
  EXPECT_LT(flights.worst, 0.25);
}

TEST(Rounds, TheCheckNoticesOneThatIsMovedMissingOrExtra) {
  using namespace sim::test;
  for (const protocol::Viewpoint viewpoint : {rounds_only, team_view(0)}) {
    Scene scene;
    scene.spawn(red, type::tank, at(500, 500));
    scene.spawn(blue, type::dummy, at(780, 500));
    Followed feed(scene.world(), viewpoint, 1);
    while (scene.state().projectiles.size() == 0) {
      scene.run(1);
      feed.follow();
    }
    EXPECT_THAT(check_rounds(feed.state(), scene.world()), IsEmpty());

    ViewState lacking = feed.state();
    lacking.rounds.clear();
    EXPECT_THAT(check_rounds(lacking, scene.world()), ElementsAre(HasSubstr("only in the simulation")));
    ViewState extra = feed.state();
    extra.rounds.push_back(extra.rounds.back());
    ++extra.rounds.back().id;
    EXPECT_THAT(check_rounds(extra, scene.world()), ElementsAre(HasSubstr("only in the records")));
    scene.alter([](sim::State& state) { state.projectiles.position[0].y += u(7); });
    EXPECT_THAT(check_rounds(feed.state(), scene.world()), testing::Contains(HasSubstr("round 1")));
    scene.run(1);
    EXPECT_THAT(check_rounds(feed.state(), scene.world()), ElementsAre(HasSubstr("at tick")));
  }
}

}  // namespace
}  // namespace muster::frontline::records

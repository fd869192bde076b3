#include <gtest/gtest.h>

#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

bool is_idle(Scene& scene, UnitHandle unit) {
  return scene[unit].verb == Verb::idle;
}

// Which of the places it comes near, in order, until it has visited so many.
std::vector<std::size_t> visits(Scene& scene, UnitHandle unit, const std::vector<Vec2>& places,
                                std::size_t count) {
  std::vector<std::size_t> visited;
  scene.run_until([&] {
    for (std::size_t n = 0; n < places.size(); ++n) {
      if (distance(scene[unit].position, places[n]) < 16 && (visited.empty() || visited.back() != n))
        visited.push_back(n);
    }
    return visited.size() == count;
  });
  return visited;
}

using Visits = std::vector<std::size_t>;

TEST(Order, QueuedMovesAreMadeInTurnAndAPlainOneReplacesThem) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  const std::vector<Vec2> places{at(700, 500), at(700, 700), at(500, 700), at(300, 300)};
  for (std::size_t n = 0; n < 3; ++n) scene.queue({tank}, AtPlace{Verb::move, places[n]});
  EXPECT_EQ(visits(scene, tank, places, 2), (Visits{0, 1}));
  scene.order({tank}, AtPlace{Verb::move, places[3]});
  EXPECT_EQ(scene[tank].queued, 0U);
  EXPECT_EQ(visits(scene, tank, places, 3), (Visits{1, 3}));
}

TEST(Order, StopEndsEverythingUnlessItIsQueued) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  scene.order({tank}, AtPlace{Verb::move, at(900, 500)});
  scene.queue({tank}, AtPlace{Verb::move, at(900, 900)});
  scene.queue({tank}, Stop{});
  EXPECT_EQ(scene[tank].queued, 1U);
  scene.order({tank}, Stop{});
  scene.run(60);
  EXPECT_EQ(scene[tank].position, at(506, 500));
}

TEST(Order, MoveFiresInPassingButAttackMoveStaysToKill) {
  for (const Verb verb : {Verb::move, Verb::attack_move}) {
    Scene scene;
    const UnitHandle tank = scene.spawn(red, type::tank, at(300, 500));
    const UnitHandle enemy = scene.spawn(blue, type::dummy, at(800, 600));
    scene.order({tank}, AtPlace{verb, at(1500, 500)});
    ASSERT_TRUE(scene.run_until([&] { return is_idle(scene, tank); }));
    EXPECT_LE(distance(scene[tank].position, at(1500, 500)), 8);
    EXPECT_GT(scene.state().globals.rounds_launched, 0U);
    EXPECT_EQ(scene.alive(enemy), verb == Verb::move);
  }
}

TEST(Order, APatrolKeepsItsPointsInTheOrderGiven) {
  Scene scene;
  const std::vector<Vec2> places{at(500, 500), at(700, 500), at(700, 700), at(500, 700)};
  const UnitHandle tank = scene.spawn(red, type::tank, places[0]);
  for (std::size_t n = 1; n < 4; ++n) scene.queue({tank}, AtPlace{Verb::patrol, places[n]});
  EXPECT_EQ(visits(scene, tank, places, 9), (Visits{0, 1, 2, 3, 0, 1, 2, 3, 0}));
}

TEST(Order, APatrolQueuedAfterAMoveBeginsWhereThatEnds) {
  Scene scene;
  const std::vector<Vec2> places{at(500, 500), at(700, 500), at(700, 700)};
  const UnitHandle tank = scene.spawn(red, type::tank, places[0]);
  scene.order({tank}, AtPlace{Verb::move, places[1]});
  scene.queue({tank}, AtPlace{Verb::patrol, places[2]});
  EXPECT_EQ(visits(scene, tank, places, 6), (Visits{0, 1, 2, 1, 2, 1}));
}

TEST(Order, AttackClosesInAndIgnoresNearerEnemies) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  const UnitHandle nearer = scene.spawn(blue, type::dummy, at(500, 600));
  const UnitHandle chosen = scene.spawn(blue, type::dummy, at(800, 500));
  scene.order({tank}, AtUnit{Verb::attack, chosen});
  scene.queue({tank}, AtPlace{Verb::move, at(900, 900)});
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(chosen); }));
  EXPECT_NEAR(real(scene[tank].position.x), 600, 2);
  EXPECT_EQ(scene[nearer].health, 1000);
  scene.run(1);
  EXPECT_EQ(scene[tank].verb, Verb::move);
}

TEST(Order, AttackGroundShellsThePlaceUntilToldOtherwise) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  scene.order({tank}, AtPlace{Verb::attack_ground, at(900, 500)});
  scene.run(seconds(15));
  const std::vector<Event> explosions = scene.events(Event::Kind::explosion);
  EXPECT_GE(explosions.size(), 8U);
  for (const Event& explosion : explosions) EXPECT_LT(distance(explosion.place.ground, at(900, 500)), 1);
  EXPECT_EQ(scene[tank].verb, Verb::attack_ground);
}

TEST(Order, AGuardFollowsItsWardUntilThatDies) {
  Scene scene;
  const UnitHandle guard = scene.spawn(red, type::tank, at(500, 500));
  const UnitHandle ward = scene.spawn(red, type::dummy, at(550, 500));
  scene.order({guard}, AtUnit{Verb::guard, ward});
  scene.order({ward}, AtPlace{Verb::move, at(1200, 900)});
  scene.run(seconds(20));
  EXPECT_NEAR(distance(scene[guard].position, scene[ward].position), 80, 3);
  scene.order({ward}, SelfDestruct{});
  scene.run(seconds(3));
  EXPECT_TRUE(is_idle(scene, guard));
}

TEST(Order, ATransportLoadsWhatFitsAndUnloadsIt) {
  Scene scene;
  const UnitHandle transport = scene.spawn(red, type::transport, at(500, 500));
  std::vector<UnitHandle> cargo;
  for (const std::int32_t z : {450, 500, 550}) {
    cargo.push_back(scene.spawn(red, type::tank, at(700, z)));
    scene.queue({transport}, AtUnit{Verb::load, cargo.back()});
  }
  scene.queue({transport}, AtPlace{Verb::unload, at(1400, 900)});
  ASSERT_TRUE(scene.run_until([&] { return is_idle(scene, transport); }));
  EXPECT_LT(distance(scene[cargo[0]].position, at(1400, 900)), 20);
  EXPECT_LT(distance(scene[cargo[1]].position, at(1400, 900)), 20);
  EXPECT_EQ(scene[cargo[2]].position, at(700, 550));
}

// A passenger in a transport on the deck of a carrier.
struct Stack {
  explicit Stack(Scene& scene) {
    scene.map().landforms = {plateau(at(1200, 1200), at(1200, 1200), u(400), u(-40))};
    carrier = scene.spawn(red, type::carrier, at(1200, 1200));
    transport = scene.spawn(red, type::transport, at(700, 1200));
    passenger = scene.spawn(red, type::dummy, at(720, 1200));
    scene.order({transport}, AtUnit{Verb::load, passenger});
    scene.queue({transport}, AtPlace{Verb::move, at(1200, 1100)});
    EXPECT_TRUE(scene.run_until([&] {
      return scene[transport].posture == Posture::parked && scene[transport].position.x > u(1000);
    }));
  }

  UnitHandle carrier;
  UnitHandle transport;
  UnitHandle passenger;
};

TEST(Order, EverythingAboardGoesDownWithTheShip) {
  Scene scene;
  const Stack stack(scene);
  scene.order({stack.carrier}, SelfDestruct{});
  scene.run(seconds(3));
  EXPECT_FALSE(scene.alive(stack.transport));
  EXPECT_FALSE(scene.alive(stack.passenger));
}

TEST(Order, EverythingAboardIsGivenWithTheShip) {
  Scene scene(3);
  scene.scenario().seats[index_of(green)].team = team(red);
  const Stack stack(scene);
  scene.order({stack.carrier}, Give{green});
  EXPECT_EQ(scene[stack.transport].seat, green);
  EXPECT_EQ(scene[stack.passenger].seat, green);
}

TEST(Order, SelfDestructCountsDownUnlessItIsCalledOff) {
  Scene scene;
  const UnitHandle doomed = scene.spawn(red, type::tank, at(500, 500));
  const UnitHandle spared = scene.spawn(red, type::tank, at(520, 500));
  scene.order({doomed, spared}, SelfDestruct{});
  scene.run(seconds(3) - 2);
  EXPECT_TRUE(scene.alive(doomed));
  scene.order({spared}, Stop{});
  EXPECT_FALSE(scene.alive(doomed));
  EXPECT_EQ(scene[spared].health, 1000);
  EXPECT_EQ(scene.state().seats.kills[index_of(red)], 0U);
}

TEST(Order, AnHeirTakesOverTheMarchButNotTheLeadersOtherOrders) {
  Scene scene;
  const UnitHandle leader = scene.spawn(red, type::builder, at(500, 500));
  const UnitHandle heir = scene.spawn(red, type::dummy, at(460, 500));
  scene.order({leader, heir}, March{{{at(1200, 500)}, {at(1200, 900)}}});
  scene.queue({leader}, Build{type::tower, at(1300, 900)});
  scene.queue({leader}, SelfDestruct{});
  scene.alter([&](State& state) { state.units.health[scene.row(leader)] = 1; });
  scene.spawn(blue, type::tower, at(700, 400));
  ASSERT_TRUE(scene.run_until([&] { return !scene.alive(leader); }));
  EXPECT_EQ(scene[heir].verb, Verb::march);
  EXPECT_EQ(scene[heir].queued, 1U);
}

TEST(Order, StancesAndSquadsDisturbNothingAndCanWaitInTheQueue) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  const Row row = scene.row(tank);
  scene.order({tank}, AtPlace{Verb::move, at(700, 500)});
  scene.order({tank}, JoinSquad{9});
  scene.order({tank}, Stance{.move = MoveStance::roam});
  scene.queue({tank}, JoinSquad{2});
  scene.queue({tank}, Stance{.fire = FireStance::hold});
  EXPECT_EQ(scene.units().squad[row], 9);
  EXPECT_EQ(scene.units().fire_stance[row], FireStance::at_will);
  scene.run_until([&] { return is_idle(scene, tank); });
  EXPECT_LE(distance(scene[tank].position, at(700, 500)), 8);
  EXPECT_EQ(scene.units().squad[row], 2);
  EXPECT_EQ(scene.units().move_stance[row], MoveStance::roam);
  EXPECT_EQ(scene.units().fire_stance[row], FireStance::hold);
}

TEST(Order, TheDeadTheUnableAndRepeatsArePassedOver) {
  Scene scene;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  const UnitHandle tower = scene.spawn(red, type::tower, at(600, 600));
  scene.queue({tank, UnitHandle::of(99, 1), tower, tank}, AtPlace{Verb::move, at(900, 500)});
  EXPECT_EQ(scene[tank].verb, Verb::move);
  EXPECT_EQ(scene[tank].queued, 0U);
  EXPECT_TRUE(is_idle(scene, tower));
}

TEST(SeatOrder, AGiftIsLimitedByTheGiversStockAndTheOthersRoom) {
  Scene scene(3);
  scene.scenario().seats[index_of(green)].team = team(red);
  scene.rules().starting_resources = Resources::whole(300, 1900);
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  const UnitHandle commander = scene.spawn(red, type::commander, at(600, 500));
  scene.order({tank, commander}, Give{green, 500, 500});
  EXPECT_EQ(scene.stock(red), Resources::whole(0, 1800));
  EXPECT_EQ(scene.stock(green), Resources::whole(600, 2000));
  EXPECT_EQ(scene[tank].seat, green);
  EXPECT_EQ(scene[commander].seat, red);
}

TEST(SeatOrder, AnAllianceNeedsBothOffersAndEitherCanEndIt) {
  Scene scene(3);
  scene.attempt({red, {}, Ally{blue}});
  EXPECT_TRUE(scene.world().enemies_of(team(red)).has(team(blue)));
  scene.attempt({blue, {}, Ally{red}});
  scene.spawn(red, type::tank, at(500, 500));
  scene.spawn(blue, type::dummy, at(600, 500));
  scene.run(60);
  EXPECT_EQ(scene.state().globals.rounds_launched, 0U);
  scene.attempt({blue, {}, Ally{red, false}});
  scene.run(8);
  EXPECT_EQ(scene.state().globals.rounds_launched, 1U);
}

TEST(SeatOrder, AComputerSeatWritesStancesDirectlyAndDrawsFromTheSharedStream) {
  Scene scene;
  scene.scenario().seats[0].computer = Level::easy;
  const UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  scene.order({tank}, AtPlace{Verb::move, at(900, 500)});
  scene.queue({tank}, Stance{.move = MoveStance::hold, .direct = true});
  EXPECT_EQ(scene.units().move_stance[scene.row(tank)], MoveStance::hold);

  Random expected = scene.state().globals.shared_random;
  for (int draw = 0; draw < 3; ++draw) expected.next();
  scene.attempt({red, {}, AdvanceSharedStream{3}});
  EXPECT_EQ(scene.state().globals.shared_random, expected);
}

}  // namespace
}  // namespace muster::sim::test

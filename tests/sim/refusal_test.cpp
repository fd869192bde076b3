#include <gtest/gtest.h>

#include "sim/state/checksum.hpp"
#include "tests/sim/scene.hpp"

namespace muster::sim::test {
namespace {

// Red is a human's seat, at war with blue and green.
class Refusals : public testing::Test {
 protected:
  // A twin that gets no order must come out the same.
  void expect(Refusal reason, const Order& order) {
    World twin(scene.world().scenario());
    ASSERT_TRUE(twin.load(scene.state()));
    twin.step({});
    SCOPED_TRACE("order " + std::to_string(++tried));
    EXPECT_EQ(scene.attempt(order), reason);
    EXPECT_EQ(checksum(scene.state()), checksum(twin.state()));
  }

  // Busy, so that losing their orders would show.
  void SetUp() override {
    scene.order({tank, builder, commander}, AtPlace{Verb::patrol, at(500, 700)});
    scene.order({factory}, Produce{type::tank, 2});
  }

  static constexpr AtPlace move{Verb::move, at(900, 900)};
  static constexpr UnitHandle nobody = UnitHandle::of(500, 1);
  int tried = 0;
  Scene scene{3};
  UnitHandle tank = scene.spawn(red, type::tank, at(500, 500));
  UnitHandle builder = scene.spawn(red, type::builder, at(450, 500));
  UnitHandle commander = scene.spawn(red, type::commander, at(400, 500));
  UnitHandle factory = scene.spawn(red, type::factory, at(300, 300));
  UnitHandle transport = scene.spawn(red, type::transport, at(300, 500));
  UnitHandle seen = scene.spawn(blue, type::commander, at(750, 500));
  UnitHandle unseen = scene.spawn(blue, type::dummy, at(1800, 1800));
};

TEST_F(Refusals, OfTheSeat) {
  expect(Refusal::no_such_seat, {SeatId{3}, {}, Resign{}});
  expect(Refusal::no_such_seat, {red, {}, Give{SeatId{3}, 1}});
  expect(Refusal::no_such_seat, {red, {}, Ally{red}});
  expect(Refusal::not_an_ally, {red, {tank}, Give{blue, 1}});
  expect(Refusal::server_only, {red, {}, AdvanceSharedStream{1}});
  expect(Refusal::server_only, {red, {tank}, Stance{.move = MoveStance::hold, .direct = true}});
  scene.attempt({green, {}, Resign{}});
  expect(Refusal::seat_defeated, {green, {}, Ally{red}});
  expect(Refusal::no_such_seat, {red, {}, Ally{green}});
}

TEST_F(Refusals, OfValuesOutOfRange) {
  for (const Command& command :
       std::vector<Command>{AtPlace{Verb::attack, at(900, 900)}, AtUnit{Verb::move, seen},
                            Build{UnitTypeId{999}, at(900, 900)}, Produce{type::tank, 0},
                            Produce{type::tank, 201}, JoinSquad{10}, Stance{.move = MoveStance{3}},
                            Stance{.fire = FireStance{3}}, March{}, March{std::vector<Waypoint>(65)}}) {
    expect(Refusal::malformed, {red, {tank, builder, factory}, command});
  }
}

TEST_F(Refusals, OfTheUnitsNamed) {
  expect(Refusal::too_many_units, {red, std::vector<UnitHandle>(10'001, tank), move});
  expect(Refusal::other_seats_unit, {red, {tank, seen}, move});
  expect(Refusal::no_living_unit, {red, {nobody}, move});
  expect(Refusal::no_living_unit, {red, {UnitHandle::of(tank.slot(), 2)}, move});
  expect(Refusal::none_able, {red, {}, Stop{}});
  expect(Refusal::none_able, {red, {factory}, AtPlace{Verb::patrol, at(900, 900)}});
  expect(Refusal::none_able, {red, {builder}, AtUnit{Verb::attack, seen}});
  expect(Refusal::none_able, {red, {tank}, AtUnit{Verb::guard, tank}});
  expect(Refusal::none_able, {red, {tank}, Build{type::tower, at(900, 900)}});
  expect(Refusal::none_able, {red, {factory}, Produce{type::ship}});
}

TEST_F(Refusals, OfPlaces) {
  expect(Refusal::off_the_map, {red, {tank}, AtPlace{Verb::move, at(2048, 0)}});
  expect(Refusal::off_the_map, {red, {builder}, Build{type::tower, at(100, -1)}});
  expect(Refusal::off_the_map, {red, {tank}, March{{{at(100, 100)}, {at(-1, 100)}}}});
  expect(Refusal::site_blocked, {red, {builder}, Build{type::tower, at(300, 300)}});
  expect(Refusal::site_blocked, {red, {builder}, Build{type::extractor, at(900, 900)}});
}

TEST_F(Refusals, OfTargets) {
  expect(Refusal::dead_target, {red, {tank}, AtUnit{Verb::attack, nobody}});
  expect(Refusal::dead_target, {red, {builder}, Reclaim{WreckId{1}}});
  expect(Refusal::unseen_target, {red, {tank}, AtUnit{Verb::attack, unseen}});
  expect(Refusal::friendly_target, {red, {tank}, AtUnit{Verb::attack, builder}});
  expect(Refusal::friendly_target, {red, {commander}, AtUnit{Verb::capture, builder}});
  expect(Refusal::unfit_target, {red, {commander}, AtUnit{Verb::capture, seen}});
  expect(Refusal::unfit_target, {red, {builder}, AtUnit{Verb::repair, seen}});
  expect(Refusal::unfit_target, {red, {transport}, AtUnit{Verb::load, commander}});
  scene.order({unseen}, SelfDestruct{});
  scene.run(seconds(3));
  expect(Refusal::unseen_target, {red, {builder}, Reclaim{WreckId{1}}});
}

TEST_F(Refusals, OfAUnitsFullQueue) {
  scene.order({factory}, Produce{type::tank, 199});
  EXPECT_EQ(scene[factory].queued, 200U);
  expect(Refusal::queue_full, {red, {factory}, Produce{type::tank}});
  expect(Refusal::queue_full, {red, {tank, factory}, SelfDestruct{}, true});
}

TEST(Refusal, OfASeatsFullQueues) {
  Scene scene;
  std::vector<UnitHandle> factories;
  factories.reserve(501);
  for (std::int32_t n = 0; n < 501; ++n)
    factories.push_back(scene.spawn(red, type::factory, at(128 + 64 * (n % 25), 128 + 64 * (n / 25))));
  EXPECT_EQ(scene.attempt({red, factories, Produce{type::tank, 200}}), Refusal::queue_full);
  factories.pop_back();
  EXPECT_EQ(scene.attempt({red, factories, Produce{type::tank, 200}}), std::nullopt);
}

TEST_F(Refusals, NameTheirOrderAndLeaveTheOthersToBeObeyed) {
  const std::vector<Order> orders{{red, {tank}, move}, {red, {seen}, move}, {red, {builder}, move}};
  const std::vector<RefusedOrder> refused = scene.world().step(orders);
  ASSERT_EQ(refused.size(), 1U);
  EXPECT_EQ(refused[0].index, 1U);
  EXPECT_EQ(explain(refused[0].reason), "the order names a unit of another seat");
  EXPECT_EQ(scene[builder].verb, Verb::move);
}

}  // namespace
}  // namespace muster::sim::test

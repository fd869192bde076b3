#include "server/order_queue.hpp"

#include <gmock/gmock.h>

#include "tests/support/results.hpp"

namespace muster::server {
namespace {

v1::Order order(OrderSequence sequence, std::size_t bytes = 1) {
  v1::Order made;
  made.set_sequence(sequence);
  made.set_payload(std::string(bytes, 'x'));
  return made;
}

std::size_t count_for_tick(OrderQueue& queue) {
  std::vector<v1::Order> taken;
  queue.take_for_tick(taken);
  return taken.size();
}

TEST(OrderQueue, TakesEachNumberOnceAndFailsAtAGap) {
  OrderQueue queue(Seat{0});
  for (const OrderSequence sequence : {1U, 1U, 2U, 0U, 1U}) EXPECT_TRUE(queue.accept(order(sequence)));
  EXPECT_EQ(test::error_of(queue.accept(order(4))), "order 4 came where order 3 was due");
  EXPECT_EQ(queue.last_accepted(), 2);
  EXPECT_EQ(count_for_tick(queue), 2);
}

TEST(OrderQueue, PassesOnOnlyThePayloadUnderItsOwnSeat) {
  OrderQueue queue(Seat{3});
  v1::Order smuggling = order(1);
  smuggling.set_seat(7);
  ASSERT_TRUE(smuggling.MergeFromString("\x78\x01"));  // An unknown field.
  test::must(queue.accept(smuggling));

  std::vector<v1::Order> taken;
  queue.take_all(taken);
  v1::Order expected = order(1);
  expected.set_seat(3);
  EXPECT_EQ(taken.at(0).SerializeAsString(), expected.SerializeAsString());
}

TEST(OrderQueue, LimitsTheOrdersOfATick) {
  OrderQueue queue(Seat{0});
  for (OrderSequence sequence = 1; sequence <= 100; ++sequence) test::must(queue.accept(order(sequence)));
  EXPECT_EQ(count_for_tick(queue), 64);
  EXPECT_EQ(count_for_tick(queue), 36);
}

TEST(OrderQueue, LetsTheLargestOrderThroughAtOnceAndMakesTheNextWait) {
  OrderQueue queue(Seat{0});
  EXPECT_FALSE(queue.accept(order(1, protocol::max_order_bytes + 1)));
  test::must(queue.accept(order(1, protocol::max_order_bytes)));
  EXPECT_TRUE(queue.full());
  EXPECT_EQ(count_for_tick(queue), 1);
  EXPECT_FALSE(queue.full());

  test::must(queue.accept(order(2, 10 * OrderLimits{}.bytes_per_tick - OrderQueue::overhead_bytes)));
  for (int tick = 1; tick <= 10; ++tick) EXPECT_EQ(count_for_tick(queue), tick == 10 ? 1 : 0);
}

}  // namespace
}  // namespace muster::server

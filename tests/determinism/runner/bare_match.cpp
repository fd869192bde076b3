#include "tests/determinism/runner/bare_match.hpp"

#include <utility>
#include <vector>

#include "sim/state/checksum.hpp"

namespace muster::test {

BareMatch::BareMatch(sim::Scenario scenario) : world_(std::move(scenario)) {
  for (const sim::SeatSetup& seat : world_.scenario().seats) {
    players_.emplace_back(ai::View{world_, static_cast<sim::SeatId>(players_.size())}, seat.computer.value(),
                          ai::BuiltinPlayer::Seating::server);
  }
}

void BareMatch::step() {
  std::vector<sim::Order> orders;
  for (ai::BuiltinPlayer& player : players_) {
    for (sim::Order& order : player.think(stream_.for_tick(world_.state().globals))) {
      orders.push_back(std::move(order));
    }
  }
  world_.step(orders);
}

std::uint64_t BareMatch::play_to(sim::Tick tick) {
  while (world_.state().globals.tick < tick) step();
  return sim::checksum(world_.state());
}

}  // namespace muster::test

#include "tests/determinism/runner/bare_match.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "sim/state/checksum.hpp"

namespace muster::test {

BareMatch::BareMatch(sim::Scenario scenario) : world_(std::move(scenario)) {
  const sim::Scenario& setup = world_.scenario();
  for (std::size_t index = 0; index < setup.seats.size(); ++index) {
    const ai::View view{world_, static_cast<sim::SeatId>(index)};
    const bool is_side = setup.mission && !setup.mission->is_player(view.seat());
    if (is_side && !setup.mission->sides[index - setup.mission->players].has_computer) continue;
    const sim::Level level = setup.seats[index].computer.value();
    seats_.push_back({{view, level, ai::BuiltinPlayer::Seating::server}});
    if (setup.mission && !is_side) seats_.back().autopilot.emplace(view, level);
  }
}

void BareMatch::step() {
  std::vector<sim::Order> orders;
  for (Seat& seat : seats_) {
    std::ranges::move(seat.player.think(stream_.for_tick(world_.state().globals)),
                      std::back_inserter(orders));
    if (seat.autopilot) std::ranges::move(seat.autopilot->think(), std::back_inserter(orders));
  }
  world_.step(orders);
}

std::uint64_t BareMatch::play_to(sim::Tick tick) {
  while (world_.state().globals.tick < tick) step();
  return sim::checksum(world_.state());
}

}  // namespace muster::test

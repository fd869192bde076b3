#include "ai/builtin_player.hpp"

#include <algorithm>

namespace muster::ai {
namespace {

using sim::Length;
using sim::Vec2;

constexpr std::size_t platoon_size = 8;
// Larger armies get larger platoons, which bounds both the thinking and the orders.
constexpr std::size_t max_platoons = 16;
// Far from the simulation's streams, which are numbered by unit handle.
constexpr std::uint64_t first_stream = std::uint64_t{1} << 40U;

struct Temper {
  sim::Tick ticks_between_turns;
  // A platoon swings off the straight way by up to the distance over this. A little outflanks; a lot brings
  // the platoons in one by one.
  std::int32_t discipline;
};

Temper temper_of(Level level) {
  switch (level) {
    case Level::easy: return {12 * sim::ticks_per_second, 1};
    case Level::medium: return {4 * sim::ticks_per_second, 16};
    case Level::hard: break;
  }
  return {3 * sim::ticks_per_second, 4};
}

Vec2 centre_of(std::span<const UnitSighting> units) {
  sim::Centroid centre;
  for (const UnitSighting& unit : units) centre.add(unit.position);
  return centre.value();
}

}  // namespace

BuiltinPlayer::BuiltinPlayer(Level level, std::uint64_t match_seed, sim::SeatId seat)
    : level_(level), random_(sim::Random::stream(match_seed, first_stream + index_of(seat))) {}

std::vector<sim::Order> BuiltinPlayer::think(const View& view) {
  // Seats take their turns on different ticks, which spreads the work and the orders.
  if (view.decided() ||
      view.tick() % temper_of(level_).ticks_between_turns != index_of(view.seat()) % sim::ticks_per_second) {
    return {};
  }
  const std::vector<UnitSighting> army = view.own_units();
  const std::vector<UnitSighting> enemies = view.enemies();
  if (enemies.empty()) return {};

  std::vector<sim::Order> orders;
  const std::size_t size = std::max(platoon_size, army.size() / max_platoons + 1);
  for (std::size_t first = 0; first < army.size(); first += size) {
    const auto platoon = std::span(army).subspan(first, std::min(size, army.size() - first));
    sim::Order& order =
        orders.emplace_back(sim::Order{view.seat(), {}, command_for(platoon, enemies, view.map())});
    for (const UnitSighting& unit : platoon) order.units.push_back(unit.handle);
  }
  return orders;
}

sim::Command BuiltinPlayer::command_for(std::span<const UnitSighting> platoon,
                                        std::span<const UnitSighting> enemies, const sim::Map& map) {
  const Vec2 centre = centre_of(platoon);
  const Vec2 nearest = std::ranges::min(enemies, {}, [&](const UnitSighting& enemy) {
                         return squared(enemy.position - centre);
                       }).position;
  // The further off, the wider the approach may swing, so that no two seeds fight the same battle.
  const Length swing{
      random_.below(std::min(length(nearest - centre) / temper_of(level_).discipline, sim::max_stray).raw)};
  const sim::Angle side = sim::Angle{} + sim::Turn{random_.below(sim::Angle::per_turn)};
  return sim::AttackMove{map.nearest_inside(nearest + from_polar(side, swing))};
}

}  // namespace muster::ai

#include "sim/world.hpp"

#include <algorithm>

#include "sim/battlefield.hpp"
#include "sim/invariants.hpp"

namespace muster::sim {
namespace {

// Units' own streams follow these.
enum class Stream : std::uint64_t { shared = 0, weapons = 1, first_unit = 16 };

Random open_stream(const Scenario& scenario, Stream stream, std::uint64_t offset = 0) {
  return Random::stream(scenario.seed, index_of(stream) + offset);
}

void spawn(Battlefield& field, SeatId seat, UnitTypeId type, Vec2 position, Angle heading) {
  const auto row = field.roster.add(field.state);
  if (!row) return;
  Units& units = field.state.units;
  units.type[*row] = type;
  units.seat[*row] = seat;
  units.position[*row] = units.goal[*row] = field.scenario.map.nearest_inside(position);
  units.heading[*row] = heading;
  units.health[*row] = field.scenario.rules[type].health;
  units.random[*row] = open_stream(field.scenario, Stream::first_unit, units.handle[*row].raw);
  ++field.state.seats.units_built[index_of(seat)];
  ++field.state.seats.units_alive[index_of(seat)];
}

void place_army(Battlefield& field, SeatId seat) {
  const Map& map = field.scenario.map;
  const Start& start = map.starts[field.scenario.seats[index_of(seat)].start];
  for (const Block& block : map.army) {
    for (std::int32_t n = 0; n < block.count; ++n) {
      spawn(field, seat, block.type, place_in_block(start, block, n), start.facing);
    }
  }
}

}  // namespace

World::World(Scenario scenario)
    : field_(std::make_unique<Battlefield>(Battlefield{std::move(scenario), {}})) {
  Battlefield& field = *field_;
  for (const UnitType& type : field.scenario.rules.unit_types) {
    field.largest_radius = std::max(field.largest_radius, type.radius);
  }
  field.state.globals.shared_random = open_stream(field.scenario, Stream::shared);
  field.state.globals.weapons_random = open_stream(field.scenario, Stream::weapons);
  const std::size_t seats = field.scenario.seats.size();
  columns(field.state.seats, [seats](std::string_view, auto& column) { column.resize(seats); });
  for (std::size_t seat = 0; seat < seats; ++seat) place_army(field, static_cast<SeatId>(seat));
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

std::vector<RefusedOrder> World::step(std::span<const Order> orders) {
  Battlefield& field = *field_;
  ++field.state.globals.tick;

  std::vector<RefusedOrder> refused;
  for (std::size_t index = 0; index < orders.size(); ++index) {
    if (const auto refusal = obey(field, orders[index])) refused.push_back({index, *refusal});
  }
  drive_units(field);
  separate_units(field);
  field.index_units(field.coarse_grid);
  fight(field);
  fly_rounds(field);
  apply_hits(field);
  judge_victory(field);
  remove_dead(field);
  return refused;
}

const Scenario& World::scenario() const {
  return field_->scenario;
}

const State& World::state() const {
  return field_->state;
}

std::optional<Row> World::find(UnitHandle handle) const {
  return field_->find(handle);
}

tl::expected<void, std::string> World::load(State state) {
  if (auto fault = broken_invariant(field_->scenario, state)) return tl::unexpected(std::move(*fault));
  field_->state = std::move(state);
  field_->roster = Roster(field_->state);
  return {};
}

}  // namespace muster::sim

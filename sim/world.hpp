#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tl/expected.hpp>

#include "sim/event.hpp"
#include "sim/ground/terrain.hpp"
#include "sim/mission/cast.hpp"
#include "sim/order.hpp"
#include "sim/scenario.hpp"
#include "sim/state.hpp"
#include "sim/war_map/contacts.hpp"
#include "sim/war_map/territory.hpp"

namespace muster::sim {

struct Battlefield;

struct RefusedOrder {
  std::size_t index;
  Refusal reason;
};

// What a team knows of a place, or of a unit there.
enum class Awareness { unknown, explored, radar_contact, seen };

// A match of Frontline. Its state follows from the scenario and the orders, bit for bit, on every machine.
// No question changes it.
class World {
 public:
  explicit World(Scenario scenario);
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // One tick. A refused order changes nothing.
  std::vector<RefusedOrder> step(std::span<const Order> orders);
  // Takes the state only if it breaks no invariant.
  tl::expected<void, std::string> load(State state);
  // A finished unit, for scenes and tests. Nothing if there is no room for it there.
  std::optional<UnitHandle> spawn(SeatId seat, UnitTypeId type, Vec2 place, Angle heading = {});

  const Scenario& scenario() const;
  const Terrain& terrain() const;
  const State& state() const;
  // Of the last tick.
  std::span<const Event> events() const;

  std::optional<Row> find(UnitHandle handle) const;
  TeamSet enemies_of(TeamId team) const;
  Awareness awareness(TeamId team, Vec2 place) const;
  Awareness awareness(TeamId team, Row unit) const;
  // The altitude above which the team's radars see an aircraft there, if they cover the place.
  std::optional<Length> radar_floor(TeamId team, Vec2 place) const;
  // As they stood for the last tick's combat, less the dead.
  const ContactList& contacts(TeamId team, Cell sector, Layer layer) const;
  // It is the truth, whatever any team knows. Good until the next tick.
  const Territory& territory() const;
  // Where a structure asked for at that place would stand, if it can.
  std::optional<Vec2> site_for(UnitTypeId type, Vec2 place) const;
  // Whether a unit of that mobility could get from one place to the other. It costs no search.
  bool reachable(Mobility mobility, Vec2 from, Vec2 to) const;
  std::int64_t score(SeatId seat) const;
  // Searches of the whole map so far, for tests and benchmarks. It depends on caches, so it is not state.
  std::uint64_t searches() const;

  bool is(Row unit, Trait trait) const;
  // A mission has it wait, dig in or follow the task that it was given. A computer player leaves it be.
  bool is_scripted(Row unit) const;
  // The rest are only for a mission. A member that is lost is nobody.
  UnitHandle member(std::size_t index) const;
  Gauge gauge(std::size_t objective) const;
  // Bit n is set if the nth is open, and the unit is one of its subject.
  std::uint32_t objectives_about(Row unit) const;

 private:
  std::unique_ptr<Battlefield> field_;
};

}  // namespace muster::sim

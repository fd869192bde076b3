#include "games/frontline/records/perspective.hpp"

#include "sim/lifecycle.hpp"

namespace muster::frontline::records {

using sim::Awareness;

Perspective::Perspective(const sim::World& world, protocol::Viewpoint viewpoint, BytesView secret)
    : world_(world),
      kind_(viewpoint.kind),
      unit_aliases_(fogged() ? secret : BytesView{}, Aliases::Of::units, viewpoint.team),
      wreck_aliases_(fogged() ? secret : BytesView{}, Aliases::Of::wrecks, viewpoint.team) {
  for (const sim::SeatSetup& seat : world.scenario().seats) {
    if (index_of(seat.team) == viewpoint.team) team_ = seat.team;
  }
}

Awareness Perspective::awareness(sim::Row unit) const {
  if (!fogged()) return Awareness::seen;
  return team_ == sim::TeamId::none ? Awareness::unknown : world_.awareness(team_, unit);
}

Id Perspective::id_of(sim::UnitHandle unit) const {
  if (!fogged()) return unit.raw;
  if (unit.slot() >= alias_by_slot_.size()) alias_by_slot_.resize(unit.slot() + 1);
  Alias& alias = alias_by_slot_[unit.slot()];
  if (alias.unit != unit) alias = {unit, unit_aliases_.hide(unit.raw)};
  return alias.id;
}

Id Perspective::id_if_seen(sim::UnitHandle unit) const {
  const auto row = world_.find(unit);
  return row && awareness(*row) == Awareness::seen ? id_of(unit) : 0;
}

Id Perspective::id_if_detected(sim::UnitHandle unit) const {
  return detects(unit) ? id_of(unit) : 0;
}

Id Perspective::id_if_seen(sim::WreckId wreck) const {
  return sees(wreck) ? id_of(wreck) : 0;
}

sim::UnitHandle Perspective::unit_called(Id id) const {
  const sim::UnitHandle unit{unit_aliases_.reveal(id)};
  return detects(unit) ? unit : sim::UnitHandle{};
}

sim::WreckId Perspective::wreck_called(Id id) const {
  const sim::WreckId wreck{wreck_aliases_.reveal(id)};
  return sees(wreck) ? wreck : sim::WreckId{};
}

bool Perspective::detects(sim::UnitHandle unit) const {
  const auto row = world_.find(unit);
  return row && awareness(*row) >= Awareness::radar_contact;
}

bool Perspective::sees(sim::WreckId wreck) const {
  const auto row = sim::find_wreck(world_.state(), wreck);
  return row && sees(world_.state().wrecks.position[*row]);
}

}  // namespace muster::frontline::records

#pragma once

#include <vector>

#include "games/frontline/records/aliases.hpp"
#include "protocol/game.hpp"
#include "sim/world.hpp"

namespace muster::frontline::records {

// What a viewpoint may know of a world as it is now, and what it calls things.
class Perspective {
 public:
  Perspective(const sim::World& world, protocol::Viewpoint viewpoint, BytesView secret);

  const sim::World& world() const { return world_; }
  bool fogged() const { return kind_ == protocol::Viewpoint::Kind::team; }
  bool rounds_only() const { return kind_ == protocol::Viewpoint::Kind::rounds; }
  // Of a fogged one. TeamId::none if no seat has that team, which then knows nothing.
  sim::TeamId team() const { return team_; }

  // Whether it may know that seat's economy and orders.
  bool confided_in_by(sim::SeatId seat) const {
    return !fogged() || world_.scenario().team_of(seat) == team_;
  }
  bool sees(sim::Vec2 place) const {
    return !fogged() || world_.awareness(team_, place) == sim::Awareness::seen;
  }
  sim::Awareness awareness(sim::Row unit) const;

  Id id_of(sim::UnitHandle unit) const;
  Id id_of(sim::WreckId wreck) const { return wreck_aliases_.hide(static_cast<std::uint32_t>(wreck)); }
  // Zero unless it is there, and the viewpoint knows that much of it.
  Id id_if_seen(sim::UnitHandle unit) const;
  Id id_if_detected(sim::UnitHandle unit) const;
  Id id_if_seen(sim::WreckId wreck) const;

  // Nobody, or no wreck, unless the id is of one that the viewpoint knows now.
  sim::UnitHandle unit_called(Id id) const;
  sim::WreckId wreck_called(Id id) const;

 private:
  struct Alias {
    sim::UnitHandle unit;
    Id id = 0;
  };

  bool detects(sim::UnitHandle unit) const;
  bool sees(sim::WreckId wreck) const;

  const sim::World& world_;
  protocol::Viewpoint::Kind kind_;
  sim::TeamId team_ = sim::TeamId::none;
  Aliases unit_aliases_;
  Aliases wreck_aliases_;
  mutable std::vector<Alias> alias_by_slot_;  // Every update needs them all, and each costs ten encryptions.
};

}  // namespace muster::frontline::records

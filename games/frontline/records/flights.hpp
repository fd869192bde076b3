#pragma once

#include "games/frontline/records/measures.hpp"
#include "sim/world.hpp"

namespace muster::frontline::records {

// A projectile, shell or missile of the simulation, as it is now.
struct Flight {
  sim::RoundId id{};
  sim::WeaponId weapon{};
  sim::SeatId seat{};
  sim::Vec3 position;
  sim::Vec3 velocity;
  Tick due = 0;  // Only of a shell, whose position is where it will land.

  bool is_shell() const { return due != 0; }
};

void for_each_flight(const sim::World& world, auto visit) {
  const auto visit_paths = [&](const auto& table) {
    for (sim::Row row = 0; row < table.size(); ++row)
      visit(Flight{table.id[row], table.weapon[row], table.seat[row], table.position[row],
                   table.velocity[row]});
  };
  visit_paths(world.state().projectiles);
  visit_paths(world.state().missiles);
  const sim::Shells& shells = world.state().shells;
  for (sim::Row row = 0; row < shells.size(); ++row) {
    const sim::Vec3 place{shells.place[row], world.terrain().surface_at(shells.place[row])};
    visit(Flight{shells.id[row],
                 shells.weapon[row],
                 shells.seat[row],
                 place,
                 {},
                 std::max<Tick>(shells.arrives_at[row], 1)});
  }
}

}  // namespace muster::frontline::records

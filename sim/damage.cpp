#include "sim/battlefield.hpp"

namespace muster::sim {

void apply_hits(Battlefield& field) {
  Units& units = field.state.units;
  Seats& seats = field.state.seats;
  for (const Hit& hit : field.hits) {
    std::int32_t& health = units.health[hit.victim];
    if (health <= 0) continue;
    health -= hit.damage;
    if (health > 0) continue;
    ++seats.kills[index_of(hit.attacker)];
    --seats.units_alive[index_of(units.seat[hit.victim])];
  }
  field.hits.clear();
}

void remove_dead(Battlefield& field) {
  for (Row row = field.state.units.size(); row-- > 0;) {
    if (field.state.units.health[row] <= 0) field.roster.remove(field.state, row);
  }
}

}  // namespace muster::sim

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/scenario.hpp"
#include "sim/state.hpp"
#include "sim/war_map/sectors.hpp"

namespace muster::sim {

struct Battlefield;

enum class Layer : std::uint8_t { ground, air };

// One team's units in one layer of one sector.
struct ContactList {
  static constexpr std::size_t capacity = 8;
  std::array<UnitHandle, capacity> slots{};
  std::uint32_t size = 0;
  std::uint32_t occupants = 0;  // With those that it has no room for.

  std::span<const UnitHandle> contacts() const { return std::span(slots).first(size); }
};

// The lists follow from Units::listed_in and Units::list_slot, so a snapshot has no empty ones to carry.
class ContactLists {
 public:
  explicit ContactLists(const Scenario& scenario);

  static std::size_t lists_per_team(const Map& map);

  // Empty off the map, and for a team with no seat.
  const ContactList& at(TeamId team, Cell sector, Layer layer) const;

  // After movement: units leave the lists of the sectors that they have left, and join others.
  void update(Battlefield& field);
  // Before a unit is removed, or changes hands.
  void strike_off(Battlefield& field, Row row);
  void rebuild(const Battlefield& field);

 private:
  // As in Units::listed_in. Zero off the map.
  std::uint16_t number_of(Cell sector, Layer layer) const;
  ContactList& list_of(const Battlefield& field, Row row);
  void give_slot(Battlefield& field, Row row);

  Cell sectors_;
  std::array<std::vector<ContactList>, max_teams> lists_;  // By number, of which 0 stays empty.
  bool settled_ = true;                                    // No unit could take a slot that it lacks.
};

}  // namespace muster::sim

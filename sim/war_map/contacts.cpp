#include "sim/war_map/contacts.hpp"

#include <algorithm>
#include <utility>

#include "sim/battlefield.hpp"

namespace muster::sim {
namespace {

bool is_humans_commander(const Battlefield& field, Row row) {
  return field.type_of(row).commander && !field.scenario.handicap_of(field.state.units.seat[row]);
}

}  // namespace

ContactLists::ContactLists(const Scenario& scenario) : sectors_(sector_at(scenario.map.size)) {
  for (const SeatSetup& seat : scenario.seats)
    lists_[index_of(seat.team)].resize(lists_per_team(scenario.map) + 1);
}

std::size_t ContactLists::lists_per_team(const Map& map) {
  const Cell sectors = sector_at(map.size);
  return 2 * static_cast<std::size_t>(sectors.x) * static_cast<std::size_t>(sectors.z);
}

std::uint16_t ContactLists::number_of(Cell sector, Layer layer) const {
  if (sector.x < 0 || sector.z < 0 || sector.x >= sectors_.x || sector.z >= sectors_.z) return 0;
  return static_cast<std::uint16_t>(1 + 2 * (sector.z * sectors_.x + sector.x) +
                                    (layer == Layer::air ? 1 : 0));
}

const ContactList& ContactLists::at(TeamId team, Cell sector, Layer layer) const {
  static constexpr ContactList nobody;
  if (index_of(team) >= max_teams || lists_[index_of(team)].empty()) return nobody;
  return lists_[index_of(team)][number_of(sector, layer)];
}

ContactList& ContactLists::list_of(const Battlefield& field, Row row) {
  return lists_[index_of(field.team_of(row))][field.state.units.listed_in[row]];
}

void ContactLists::strike_off(Battlefield& field, Row row) {
  Units& units = field.state.units;
  if (units.listed_in[row] == 0) return;
  ContactList& list = list_of(field, row);
  --list.occupants;
  if (const std::uint8_t slot = units.list_slot[row]; slot != 0) {
    const UnitHandle last = list.slots[--list.size];
    list.slots[slot - 1U] = last;
    units.list_slot[*field.find(last)] = slot;
    settled_ = false;
  }
  units.listed_in[row] = 0;
  units.list_slot[row] = 0;
}

void ContactLists::give_slot(Battlefield& field, Row row) {
  Units& units = field.state.units;
  ContactList& list = list_of(field, row);
  if (list.size < ContactList::capacity) {
    list.slots[list.size] = units.handle[row];
    units.list_slot[row] = static_cast<std::uint8_t>(++list.size);
    return;
  }
  if (!is_humans_commander(field, row)) return;
  for (std::size_t slot = ContactList::capacity; slot-- > 0;) {
    const Row holder = *field.find(list.slots[slot]);
    if (is_humans_commander(field, holder)) continue;
    list.slots[slot] = units.handle[row];
    units.list_slot[row] = std::exchange(units.list_slot[holder], 0);
    return;
  }
}

void ContactLists::update(Battlefield& field) {
  Units& units = field.state.units;
  const Row count = units.size();
  for (Row row = 0; row < count; ++row) {
    const Layer layer = field.airborne(row) ? Layer::air : Layer::ground;
    const std::uint16_t number = field.on_war_map(row) ? number_of(sector_at(units.position[row]), layer) : 0;
    if (number == units.listed_in[row] || field.team_of(row) == TeamId::neutral) continue;
    strike_off(field, row);
    units.listed_in[row] = number;
    if (number != 0) ++list_of(field, row).occupants;
    settled_ = false;
  }
  if (std::exchange(settled_, true)) return;
  for (Row row = 0; row < count; ++row) {
    if (units.list_slot[row] == 0 && units.listed_in[row] != 0) give_slot(field, row);
  }
}

void ContactLists::rebuild(const Battlefield& field) {
  const Units& units = field.state.units;
  for (std::vector<ContactList>& lists : lists_) std::ranges::fill(lists, ContactList{});
  for (Row row = 0; row < units.size(); ++row) {
    if (units.listed_in[row] == 0) continue;
    ContactList& list = list_of(field, row);
    ++list.occupants;
    if (units.list_slot[row] == 0) continue;
    list.slots[units.list_slot[row] - 1U] = units.handle[row];
    ++list.size;
  }
  settled_ = false;
}

}  // namespace muster::sim

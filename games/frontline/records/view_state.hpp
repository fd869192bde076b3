#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>
#include <vector>

#include "games/frontline/records/legend.hpp"
#include "games/frontline/records/rows.hpp"

namespace muster::frontline::records {

// Each is in order of id.
struct Tables {
  std::vector<Match> match;
  std::vector<SeatRow> seats;
  std::vector<Offer> offers;
  std::vector<Unit> units;
  std::vector<Duty> duties;
  std::vector<Plan> plans;
  std::vector<Contact> contacts;
  std::vector<Wreck> wrecks;
  std::vector<Round> rounds;
  std::vector<Decoy> decoys;
  std::vector<FogStrip> fog;
  std::vector<Tasking> tasks;
  std::vector<Sector> sectors;
  std::vector<MissionRow> mission;
  std::vector<ObjectiveRow> objectives;
  std::vector<SubjectRow> subjects;
  std::vector<MemberRow> members;
  std::vector<RadioRow> radio;
};

// All that a follower holds. Every Index in it is within the legend.
struct ViewState : Tables {
  Legend legend;
  Tick tick = 0;

  bool allied(std::uint32_t team, std::uint32_t other) const;
  // Whether the place is in sight now. Always, unless it is a team's view.
  bool sees(Point place) const;
};

// Null if there is none.
template <class Row>
const Row* find_row(const std::vector<Row>& table, Id id) {
  const auto found = std::ranges::lower_bound(table, id, {}, &Row::id);
  return found != table.end() && found->id == id ? &*found : nullptr;
}

// A row as the format sees it: its id or kind, then its columns.
template <class Row>
  requires std::has_unique_object_representations_v<Row>
using Words = std::array<std::uint32_t, sizeof(Row) / sizeof(std::uint32_t)>;

template <class Row>
Words<Row> words_of(const Row& row) {
  return std::bit_cast<Words<Row>>(row);
}

Checksum checksum_of(const ViewState& state);
// Moves every unit on by its velocity, as each update begins by doing.
void drift(ViewState& state, Tick to);

}  // namespace muster::frontline::records

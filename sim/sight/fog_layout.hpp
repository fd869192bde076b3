#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/ground/cell.hpp"
#include "sim/scenario.hpp"

namespace muster::sim {

constexpr Cell sight_cell_at(Vec2 place) {
  return {place.x.raw >> (cell_shift + 1), place.z.raw >> (cell_shift + 1)};
}

// Where a team's bit for a sight cell is in the Fog table: a sheet for each team, a row of words for each
// row of cells.
class FogLayout {
 public:
  explicit FogLayout(const Scenario& scenario)
      : size_(sight_cell_at(scenario.map.size)), row_words_(static_cast<std::size_t>(size_.x + 63) / 64) {
    for (const SeatSetup& seat : scenario.seats) {
      if (seated_.has(seat.team)) continue;
      sheet_[index_of(seat.team)] = teams_.size() * sheet_words();
      teams_.push_back(seat.team);
      seated_.add(seat.team);
    }
  }

  // Those with a seat, and so a sheet.
  const std::vector<TeamId>& teams() const { return teams_; }
  bool has_sheet(TeamId team) const { return index_of(team) < max_teams && seated_.has(team); }
  Cell size() const { return size_; }
  std::size_t row_words() const { return row_words_; }
  std::size_t sheet_words() const { return row_words_ * static_cast<std::size_t>(size_.z); }
  std::size_t row_start(TeamId team, std::int32_t z) const {
    return sheet_[index_of(team)] + row_words_ * static_cast<std::size_t>(z);
  }

  // False off the map.
  bool test(const std::vector<std::uint64_t>& bits, TeamId team, Vec2 place) const {
    const Cell cell = sight_cell_at(place);
    if (!has_sheet(team) || cell.x < 0 || cell.z < 0 || cell.x >= size_.x || cell.z >= size_.z) return false;
    const auto x = static_cast<std::size_t>(cell.x);
    return (bits[row_start(team, cell.z) + x / 64] >> x % 64 & 1U) != 0;
  }

 private:
  Cell size_;
  std::size_t row_words_;
  TeamSet seated_;
  std::vector<TeamId> teams_;
  std::array<std::size_t, max_teams> sheet_{};
};

}  // namespace muster::sim

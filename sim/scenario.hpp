#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/map.hpp"
#include "sim/mission/mission.hpp"
#include "sim/rules.hpp"

namespace muster::sim {

struct SeatSetup {
  TeamId team{};
  std::uint32_t start = 0;
  // Set if the server's computer player has the seat. It decides the seat's income and Forces, and allows
  // the two server-only commands.
  std::optional<Level> computer{};
};

// What never changes during a match.
struct Scenario {
  Rules rules;
  Map map;
  std::vector<SeatSetup> seats;
  std::uint64_t seed = 0;
  std::optional<Mission> mission{};

  // Neutral units belong to a seat after the players'.
  SeatId neutral_seat() const { return static_cast<SeatId>(seats.size()); }
  // The level that sets the seat's income. A mission's players have none, whoever plays for them.
  std::optional<Level> handicap_of(SeatId seat) const {
    return mission && mission->is_player(seat) ? std::nullopt : seats[index_of(seat)].computer;
  }
  // Whoever has that start of the map, if anybody does.
  std::optional<SeatId> seat_at(std::uint32_t start) const {
    const auto seat = std::ranges::find(seats, start, &SeatSetup::start);
    if (seat == seats.end()) return std::nullopt;
    return static_cast<SeatId>(seat - seats.begin());
  }
  TeamId team_of(SeatId seat) const {
    return seat == neutral_seat() ? TeamId::neutral : seats[index_of(seat)].team;
  }
};

}  // namespace muster::sim

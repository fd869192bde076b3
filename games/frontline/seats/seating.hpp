#pragma once

#include <string>
#include <utility>

#include "ai/brain/api/brain.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline {

// What a brain is told of its match. It has no privileges yet.
inline ai::brain::Seating seating_for(BrainLibrary::Choice choice, const muster::v1::MatchSettings& match,
                                      sim::SeatId seat) {
  ai::brain::Seating seating{.package = std::move(choice.package),
                             .settings = std::move(choice.settings),
                             .seat = seat,
                             .map_name = match.map(),
                             .rules_name = match.rules()};
  for (const muster::v1::SeatSettings& other : match.seats()) {
    seating.player_names.push_back(other.name().empty() ? other.player() : other.name());
    if (other.player() == protocol::human_player) seating.networked = true;
  }
  return seating;
}

// Why it was stopped, in a line.
inline std::string reason_for(const ai::brain::Failure& failure) {
  return failure.stage == ai::brain::Failure::Stage::playing ? failure.message : failure.notice();
}

}  // namespace muster::frontline

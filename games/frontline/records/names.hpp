#pragma once

#include <string_view>

#include "games/frontline/records/rows.hpp"

// For tables and messages. A value from a later release is "unknown".
namespace muster::frontline::records {

std::string_view name_of(EventKind kind);
std::string_view name_of(Verb verb);
std::string_view name_of(Engagement engagement);
std::string_view name_of(Posture posture);
std::string_view name_of(MoveStance stance);
std::string_view name_of(FireStance stance);
std::string_view name_of(SeatStatus status);

}  // namespace muster::frontline::records

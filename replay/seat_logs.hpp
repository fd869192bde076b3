#pragma once

#include <functional>
#include <string_view>

#include "replay/reader.hpp"

// What the scripts of a match's computer seats wrote.
namespace muster::replay {

// Whether any seat has a script that could write.
bool has_seat_logs(const v1::MatchSettings& settings);

// Visits the lines up to the tick, from where the reader is. Each seat's are in order.
Result<> read_seat_logs(Reader& reader, Tick last_tick,
                        const std::function<void(const v1::SeatLogLine&)>& visit);

// "print", "say", "stop" or "limit".
std::string_view kind_of(const v1::SeatLogLine& line);

}  // namespace muster::replay

#pragma once

#include <cstddef>
#include <cstdint>

#include "games/frontline/records/rows.hpp"

// What a follower accepts. They belong to the format, and so do not follow the simulation's limits.
namespace muster::frontline::records {

inline constexpr std::size_t max_records_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t max_legend_bytes = std::size_t{2} << 20U;
inline constexpr std::size_t max_legend_entries = 65'536;
inline constexpr std::size_t max_text_bytes = 128;
inline constexpr std::size_t max_sentence_bytes = 512;  // Of a mission.
inline constexpr std::size_t max_legend_seats = 255;
inline constexpr std::size_t max_events = 524'288;
inline constexpr std::uint32_t event_kind_limit = 256;
inline constexpr std::int32_t max_coordinate = 32'000 * steps_per_unit;

template <class Row>
inline constexpr std::size_t max_rows = 262'144;
template <>
inline constexpr std::size_t max_rows<Round> = 786'432;
template <>
inline constexpr std::size_t max_rows<Sector> = 1024;
template <>
inline constexpr std::size_t max_rows<Match> = 1;
template <>
inline constexpr std::size_t max_rows<MissionRow> = 1;

// How far a view's round is from the true one at most, on any tick.
inline constexpr std::int32_t round_tolerance = 3 * steps_per_unit;
// And a unit, along each axis of the ground, at the tick of an update.
inline constexpr std::int32_t unit_tolerance = 3 * steps_per_unit;

}  // namespace muster::frontline::records

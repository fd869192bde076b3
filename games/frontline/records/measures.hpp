#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "games/frontline/records/rows.hpp"
#include "sim/state.hpp"

// From the simulation's measures to those of the records, and back.
namespace muster::frontline::records {

// To the nearest, since cutting off would bend every path the same way.
constexpr std::int32_t steps_of(sim::Length length, std::int32_t per_unit = steps_per_unit) {
  return static_cast<std::int32_t>((std::int64_t{length.raw} * per_unit + sim::Length::per_unit / 2) >> 16);
}
constexpr Point point_of(sim::Vec2 place, std::int32_t per_unit = steps_per_unit) {
  return {steps_of(place.x, per_unit), steps_of(place.z, per_unit)};
}
constexpr Point3 point_of(sim::Vec3 place, std::int32_t per_unit = steps_per_unit) {
  return {point_of(place.ground, per_unit), steps_of(place.y, per_unit)};
}
// Of a point within max_coordinate.
constexpr sim::Vec2 place_of(Point point) {
  constexpr sim::Length step{sim::Length::per_unit / steps_per_unit};
  return {step * point.x, step * point.z};
}

constexpr std::int32_t heading_of(sim::Angle angle) {
  constexpr std::int32_t step = sim::Angle::per_turn / headings_per_turn;
  return (angle.raw + step / 2) / step % headings_per_turn;
}

constexpr std::int32_t saturated(std::int64_t value) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, Limits::min(), Limits::max()));
}
// From an amount a tick to a Supply's rates.
inline constexpr std::int64_t tenths_a_second = std::int64_t{10} * sim::ticks_per_second;
// Of metal or energy.
constexpr std::int32_t whole(std::int64_t amount) {
  return saturated(amount / sim::Resources::per_unit);
}

constexpr Index number_of(auto id) {
  return static_cast<Index>(sim::index_of(id));
}
constexpr Id id_of(sim::RoundId round) {
  return static_cast<Id>((static_cast<std::uint64_t>(round) - 1) % std::numeric_limits<Id>::max() + 1);
}

// The records' numbers are for ever. Should the simulation's part from them, the casts must become tables.
static_assert(number_of(sim::Verb::unload) == number_of(Verb::unload) &&
              number_of(sim::Verb::build) == number_of(Verb::build) &&
              number_of(sim::Verb::bombard) == number_of(Verb::bombard));
static_assert(number_of(sim::Engagement::battle) == number_of(Engagement::battle));
static_assert(number_of(sim::Posture::flying) == number_of(Posture::flying) &&
              number_of(sim::Posture::carried) == number_of(Posture::carried));
static_assert(number_of(sim::MoveStance::roam) == number_of(MoveStance::roam));
static_assert(number_of(sim::FireStance::at_will) == number_of(FireStance::at_will));
static_assert(number_of(sim::SeatStatus::defeated) == number_of(SeatStatus::defeated));

constexpr Verb verb_of(sim::Verb verb) {
  return static_cast<Verb>(verb);
}

}  // namespace muster::frontline::records

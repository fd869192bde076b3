#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/math/angle.hpp"
#include "sim/scale.hpp"

namespace muster::frontline {

// A number as written, to 1/65,536, without passing through floating point.
struct Decimal {
  static constexpr std::int64_t one = sim::Length::per_unit;
  std::int64_t raw = 0;

  static constexpr Decimal whole(std::int64_t count) { return {count * one}; }
  static std::optional<Decimal> parse(std::string_view text);

  // Of a number that is not negative, to the nearest whole.
  std::int64_t times(std::int64_t factor) const { return (raw * factor + one / 2) / one; }

  sim::Length length() const { return {static_cast<std::int32_t>(raw)}; }
  sim::Length per_tick() const { return {static_cast<std::int32_t>(raw / sim::ticks_per_second)}; }
  sim::Length per_tick_squared() const { return per_tick() / sim::ticks_per_second; }
  sim::Tick ticks() const { return static_cast<sim::Tick>(times(sim::ticks_per_second)); }
  sim::Turn degrees() const { return {static_cast<std::int32_t>(raw * sim::Angle::per_turn / (360 * one))}; }
};

// Both ends are allowed.
struct Bounds {
  std::int64_t least;
  std::int64_t most;

  bool hold(Decimal number) const {
    return number.raw >= least * Decimal::one && number.raw <= most * Decimal::one;
  }
};

// The simulation's limits, in the units that files use.
constexpr std::int64_t in_units(sim::Length length) {
  return length.whole_units();
}
constexpr std::int64_t a_second(sim::Length a_tick) {
  return std::int64_t{a_tick.raw} * sim::ticks_per_second / Decimal::one;
}
inline constexpr Bounds any_interval{0, sim::max_interval / sim::ticks_per_second};

}  // namespace muster::frontline

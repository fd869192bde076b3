#include "sim/math/angle.hpp"

#include <array>
#include <cstddef>

namespace muster::sim {
namespace {

constexpr std::int32_t quarter_turn = Angle::per_turn / 4;
constexpr std::int64_t one = std::int64_t{1} << 30;
constexpr std::int64_t half_pi = 1'686'629'713;  // Times `one`.

// Tables of a function on [0, 1], read by linear interpolation. They are computed with integers, so no
// compiler or maths library can differ.
constexpr std::int64_t table_steps = 1024;
using Table = std::array<std::int32_t, table_steps + 2>;

template <class Function>
constexpr Table tabulate(Function function) {
  Table table{};
  for (std::int64_t step = 0; step <= table_steps; ++step) {
    table[static_cast<std::size_t>(step)] = static_cast<std::int32_t>(function(step * one / table_steps));
  }
  table.back() = table[table_steps];
  return table;
}

constexpr std::int64_t look_up(const Table& table, std::int64_t argument) {
  constexpr std::int64_t step = one / table_steps;
  const auto index = static_cast<std::size_t>(argument / step);
  return table[index] + (table[index + 1] - table[index]) * (argument % step) / step;
}

// The sine of a fraction of a quarter turn, by Taylor's series.
constexpr Table sines = tabulate([](std::int64_t fraction) {
  if (fraction == one) return one;
  const std::int64_t x = fraction * half_pi / one;
  std::int64_t sum = 0;
  for (std::int64_t term = x, n = 2; term != 0; n += 2) {
    sum += term;
    term = -(term * x / one) * x / one / (n * (n + 1));
  }
  return sum;
});

// The arctangent of a slope up to 1, as a fraction of a quarter turn, by Euler's series.
constexpr Table arctangents = tabulate([](std::int64_t slope) {
  const std::int64_t square = slope * slope / one;
  const std::int64_t ratio = square * one / (one + square);
  std::int64_t sum = 0;
  for (std::int64_t term = slope * one / (one + square), n = 2; term != 0; n += 2) {
    sum += term;
    term = term * ratio / one * n / (n + 1);
  }
  return sum * one / half_pi;
});

Length times_sine(Length distance, Angle angle) {
  const std::int32_t in_half = angle.raw % (2 * quarter_turn);
  const std::int32_t in_quarter = std::min(in_half, 2 * quarter_turn - in_half);
  const std::int64_t sine = look_up(sines, in_quarter * (one / quarter_turn));
  const Length product{static_cast<std::int32_t>(distance.raw * sine / one)};
  return angle.raw < 2 * quarter_turn ? product : -product;
}

}  // namespace

Vec2 from_polar(Angle direction, Length distance) {
  return {times_sine(distance, direction + Turn{quarter_turn}), times_sine(distance, direction)};
}

Angle direction_of(Vec2 offset) {
  const std::int64_t across = abs(offset.x).raw;
  const std::int64_t down = abs(offset.z).raw;
  if (across == 0 && down == 0) return {};
  const std::int64_t slope = std::min(across, down) * one / std::max(across, down);
  auto turn = static_cast<std::int32_t>((look_up(arctangents, slope) * quarter_turn + one / 2) / one);
  if (down > across) turn = quarter_turn - turn;
  if (offset.x.raw < 0) turn = 2 * quarter_turn - turn;
  return Angle{} + Turn{offset.z.raw < 0 ? -turn : turn};
}

}  // namespace muster::sim

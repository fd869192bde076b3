#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>

// Fixed-point geometry. Every division rounds towards zero, so that mirrored scenes stay mirrored.
namespace muster::sim {

// 1/65,536 of a world unit (u). A speed is the length covered in one tick.
struct Length {
  static constexpr std::int32_t per_unit = 1 << 16;
  std::int32_t raw = 0;

  constexpr std::int32_t whole_units() const { return raw / per_unit; }
  constexpr auto operator<=>(const Length&) const = default;
};

struct Area {
  std::int64_t raw = 0;

  constexpr auto operator<=>(const Area&) const = default;
};

constexpr Length world_units(std::int32_t count) {
  return {count * Length::per_unit};
}

constexpr Length operator+(Length a, Length b) {
  return {a.raw + b.raw};
}
constexpr Length operator-(Length a, Length b) {
  return {a.raw - b.raw};
}
constexpr Length operator-(Length a) {
  return {-a.raw};
}
constexpr Length operator*(Length a, std::int32_t factor) {
  return {a.raw * factor};
}
constexpr Length operator/(Length a, std::int32_t divisor) {
  return {a.raw / divisor};
}
constexpr Length& operator+=(Length& a, Length b) {
  return a = a + b;
}
constexpr Length& operator-=(Length& a, Length b) {
  return a = a - b;
}
constexpr Length abs(Length a) {
  return a.raw < 0 ? -a : a;
}

constexpr Area operator*(Length a, Length b) {
  return {std::int64_t{a.raw} * b.raw};
}
constexpr Area operator+(Area a, Area b) {
  return {a.raw + b.raw};
}
constexpr Area operator-(Area a, Area b) {
  return {a.raw - b.raw};
}
constexpr Length operator/(Area a, Length b) {
  return {static_cast<std::int32_t>(a.raw / b.raw)};
}
constexpr Area squared(Length a) {
  return a * a;
}

// Rounded down. Newton's method from above.
constexpr Length root(Area area) {
  if (area.raw <= 0) return {};
  const auto square = static_cast<std::uint64_t>(area.raw);
  std::uint64_t guess = std::uint64_t{1} << (65 - std::countl_zero(square)) / 2;
  for (;;) {
    const std::uint64_t better = (guess + square / guess) / 2;
    if (better >= guess) return {static_cast<std::int32_t>(guess)};
    guess = better;
  }
}

// On the ground: x runs east and z south.
struct Vec2 {
  Length x;
  Length z;

  constexpr bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
  return {a.x + b.x, a.z + b.z};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
  return {a.x - b.x, a.z - b.z};
}
constexpr Vec2 operator-(Vec2 a) {
  return {-a.x, -a.z};
}
constexpr Vec2 operator*(Vec2 a, std::int32_t factor) {
  return {a.x * factor, a.z * factor};
}
constexpr Vec2 operator/(Vec2 a, std::int32_t divisor) {
  return {a.x / divisor, a.z / divisor};
}
constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
  return a = a + b;
}
constexpr Vec2& operator-=(Vec2& a, Vec2 b) {
  return a = a - b;
}

constexpr Area dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.z * b.z;
}
constexpr Area squared(Vec2 a) {
  return dot(a, a);
}
constexpr Length length(Vec2 a) {
  return root(squared(a));
}
constexpr bool within(Vec2 offset, Length reach) {
  return squared(offset) <= squared(reach);
}

// The vector times numerator / denominator.
constexpr Vec2 scaled(Vec2 a, Length numerator, Length denominator) {
  return {a.x * numerator / denominator, a.z * numerator / denominator};
}

constexpr Vec2 limited(Vec2 a, Length most) {
  return within(a, most) ? a : scaled(a, most, length(a));
}

// The mean of many points, which a Vec2 could not sum.
class Centroid {
 public:
  constexpr void add(Vec2 point) {
    x_ += point.x.raw;
    z_ += point.z.raw;
    ++count_;
  }
  // Of at least one point.
  constexpr Vec2 value() const {
    return {{static_cast<std::int32_t>(x_ / count_)}, {static_cast<std::int32_t>(z_ / count_)}};
  }

 private:
  std::int64_t x_ = 0;
  std::int64_t z_ = 0;
  std::int64_t count_ = 0;
};

// y runs up.
struct Vec3 {
  Vec2 ground;
  Length y;

  constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
  return {a.ground + b.ground, a.y + b.y};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
  return {a.ground - b.ground, a.y - b.y};
}
constexpr Vec3 operator*(Vec3 a, std::int32_t factor) {
  return {a.ground * factor, a.y * factor};
}
constexpr Vec3 operator/(Vec3 a, std::int32_t divisor) {
  return {a.ground / divisor, a.y / divisor};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) {
  return a = a + b;
}

constexpr Area dot(Vec3 a, Vec3 b) {
  return dot(a.ground, b.ground) + a.y * b.y;
}
constexpr Area squared(Vec3 a) {
  return dot(a, a);
}
constexpr Length length(Vec3 a) {
  return root(squared(a));
}

constexpr Vec3 scaled(Vec3 a, Length numerator, Length denominator) {
  return {scaled(a.ground, numerator, denominator), a.y * numerator / denominator};
}

// The same direction at another length. The zero vector stays as it is.
template <class Vector>
constexpr Vector with_length(Vector a, Length wanted) {
  const Length present = length(a);
  return present == Length{} ? a : scaled(a, wanted, present);
}

constexpr Vec3 limited(Vec3 a, Length most) {
  return squared(a) <= squared(most) ? a : with_length(a, most);
}

// The point of the segment from `start` along `run` that is nearest to the origin.
template <class Vector>
constexpr Vector nearest_to_origin(Vector start, Vector run) {
  const Length run_length = length(run);
  if (run_length == Length{}) return start;
  const Length along = -(dot(start, run) / run_length);
  return start + scaled(run, std::clamp(along, Length{}, run_length), run_length);
}

constexpr Length percent_of(Length a, std::int32_t percent) {
  return {static_cast<std::int32_t>(std::int64_t{a.raw} * percent / 100)};
}

// Moves a value towards another by no more than a step.
constexpr Length approach(Length from, Length to, Length step) {
  return from + std::clamp(to - from, -step, step);
}

}  // namespace muster::sim

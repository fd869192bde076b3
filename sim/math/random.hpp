#pragma once

#include <cstdint>

namespace muster::sim {

// SplitMix64. Its whole state is one word, so every unit can have a stream of its own.
struct Random {
  static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;
  std::uint64_t state = 0;

  // Streams of one seed with different numbers are unrelated.
  static constexpr Random stream(std::uint64_t seed, std::uint64_t number) {
    return {Random{Random{seed}.next() ^ number}.next()};
  }

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state += increment;
    mixed = (mixed ^ mixed >> 30U) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27U) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31U;
  }

  constexpr void skip(std::uint64_t draws) { state += draws * increment; }

  // From 0 up to but not including the bound; 0 if that is 0. Always exactly one draw.
  constexpr std::int32_t below(std::int32_t bound) {
    return static_cast<std::int32_t>((next() >> 32U) * static_cast<std::uint64_t>(bound) >> 32U);
  }

  constexpr bool operator==(const Random&) const = default;
};

}  // namespace muster::sim

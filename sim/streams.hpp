#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/ids.hpp"
#include "sim/math/random.hpp"

// Every random stream of a match, numbered in one place so that no two coincide.
namespace muster::sim {

enum class Stream : std::uint64_t { shared, war_model, weapons, salvage };

constexpr Random match_stream(std::uint64_t seed, Stream stream) {
  return Random::stream(seed, static_cast<std::uint64_t>(stream));
}

// Handles begin far above the streams of the match.
constexpr Random unit_stream(std::uint64_t seed, UnitHandle unit) {
  return Random::stream(seed, unit.raw);
}

// For a computer player's own use. It is not part of the state.
constexpr Random private_stream(std::uint64_t seed, SeatId seat) {
  return Random::stream(seed, (std::uint64_t{1} << 32U) + index_of(seat));
}

// For a mission's compiler. The first is for the rolls, and then there is one for each force, so that no
// choice disturbs another.
constexpr Random compiler_stream(std::uint64_t seed, std::size_t number) {
  return Random::stream(seed, (std::uint64_t{2} << 32U) + number);
}

}  // namespace muster::sim

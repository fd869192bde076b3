#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace muster::sim {

using Tick = std::uint32_t;
// A place in the dense columns. Unlike a handle, it is good only until the end of the tick.
using Row = std::uint32_t;

enum class SeatId : std::uint8_t {};
enum class TeamId : std::uint8_t { neutral = 63, none = 0xFF };
enum class UnitTypeId : std::uint16_t {};
enum class WeaponId : std::uint16_t { none = 0xFFFF };
// Counts up from 1, and is never reused.
enum class WreckId : std::uint32_t {};
// The nth launch of the match.
enum class RoundId : std::uint64_t {};

template <class Id>
  requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

// Names one unit for life. A slot's generation changes when it is reused, so old handles find nothing.
struct UnitHandle {
  static constexpr unsigned slot_bits = 17;
  static constexpr std::uint32_t max_generation = (1U << (32 - slot_bits)) - 1;
  std::uint32_t raw = 0;  // Zero is nobody: generations count from 1.

  static constexpr UnitHandle of(std::uint32_t slot, std::uint32_t generation) {
    return {generation << slot_bits | slot};
  }
  constexpr std::uint32_t slot() const { return raw & ((1U << slot_bits) - 1); }
  constexpr std::uint32_t generation() const { return raw >> slot_bits; }
  constexpr bool operator==(const UnitHandle&) const = default;
};

// A bit for each team.
struct TeamSet {
  std::uint64_t bits = 0;

  static constexpr TeamSet only(TeamId team) { return {std::uint64_t{1} << index_of(team)}; }
  static constexpr TeamSet all_but(TeamId team) { return {~only(team).bits}; }
  static constexpr TeamSet all() { return {~std::uint64_t{0}}; }

  constexpr void add(TeamId team) { bits |= only(team).bits; }
  constexpr void remove(TeamId team) { bits &= ~only(team).bits; }
  constexpr bool has(TeamId team) const { return meets(only(team)); }
  constexpr bool operator==(const TeamSet&) const = default;
  constexpr bool meets(TeamSet other) const { return (bits & other.bits) != 0; }
};

}  // namespace muster::sim

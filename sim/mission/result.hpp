#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/mission/mission.hpp"

namespace muster::sim {

class World;

// What the players see. The first two are not final.
enum class MissionOutcome : std::uint8_t {
  under_way,
  complete,  // Every required objective is met, but it is not yet safe to leave.
  success,
  objective_failed,
  commanders_lost,
  out_of_time,
  withdrawn,  // Every player has resigned.
};
constexpr bool is_final(MissionOutcome outcome) {
  return outcome >= MissionOutcome::success;
}

// What a campaign gets. Lower is better.
enum class Grade : std::uint8_t {
  flawless,  // A success with every objective met, and no member destroyed.
  costly,    // Likewise, but a member was destroyed.
  adequate,  // A success that missed an optional objective.
  partial,   // No success, but a required goal was achieved.
  failed,
  routed,  // Nothing was achieved, and the commanders were lost.
};
inline constexpr std::array<std::string_view, 6> grade_names{"flawless", "costly", "adequate",
                                                             "partial",  "failed", "routed"};

enum class ObjectiveStatus : std::uint8_t { unassigned, open, met, failed };

// How far an objective has come. With `of` at 0 there is no end to show.
struct Gauge {
  std::int32_t done = 0;
  std::int32_t of = 0;

  bool operator==(const Gauge&) const = default;
};

constexpr std::int32_t percent_rounded_up(std::int64_t part, std::int64_t whole) {
  return static_cast<std::int32_t>((part * 100 + whole - 1) / whole);
}

struct MemberResult {
  bool destroyed = false;
  // Rounded up. One that is destroyed has 0, unless its crew died first and left the hull.
  std::int32_t health_percent = 0;
  std::int32_t crew = 0;  // Dead at 0.
  std::uint32_t kills = 0;

  bool operator==(const MemberResult&) const = default;
};

struct SalvagedWeapon {
  WeaponId weapon{};
  std::uint32_t count = 0;

  bool operator==(const SalvagedWeapon&) const = default;
};

struct TypeTally {
  UnitTypeId type{};
  std::uint32_t destroyed = 0;  // The enemy's.
  std::uint32_t lost = 0;       // The players' team's.

  bool operator==(const TypeTally&) const = default;
};

struct MissionResult {
  MissionOutcome outcome = MissionOutcome::under_way;
  Grade grade = Grade::failed;
  Tick ticks = 0;
  Counters counters{};
  std::vector<ObjectiveStatus> objectives{};  // As in the Mission.
  std::vector<MemberResult> roster{};         // Likewise.
  std::int64_t credits = 0;                   // Salvage, and what the objectives pay.
  std::vector<SalvagedWeapon> weapons{};      // In order of id.
  std::vector<TypeTally> tallies{};           // Likewise, without the types that have none.

  bool operator==(const MissionResult&) const = default;
};

// As things stand, in a world that has a mission.
MissionResult result_of(const World& world);

}  // namespace muster::sim

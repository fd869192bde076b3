#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/mission/progress.hpp"
#include "sim/scenario.hpp"

namespace muster::sim {

// What its role makes of a unit. One bit each.
enum class Trait : std::uint8_t {
  forbid_ground = 1,
  forbid_air = 2,
  waiting = 4,
  shielded = 8,
  dug_in = 16,
  member = 32
};

// Which unit plays which of a mission's parts. It follows from the state, and is empty in any other match.
class Cast {
 public:
  // Rows of MissionProgress::parts.
  struct Span {
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    bool has(std::uint32_t part) const { return part >= first && part < end; }
  };

  explicit Cast(const Scenario& scenario);
  // After any change to the parts or the groups.
  void recall(const Scenario& scenario, const MissionProgress& progress);

  std::size_t size() const { return parts_.size(); }
  Span group(std::size_t index) const { return {firsts_[index], firsts_[index + 1]}; }
  Span roster() const { return group(firsts_.size() - 2); }
  // Nothing for a subject that any unit may come to belong to.
  std::optional<Span> span_of(const Subject& subject) const;

  // For one of the roster, the number of roles.
  std::uint32_t group_of(std::uint32_t part) const { return parts_[part].group; }
  TeamId team_of(std::uint32_t part) const { return parts_[part].team; }
  std::optional<std::uint32_t> part_of(UnitHandle unit) const {
    return plays(unit) ? std::optional(by_slot_[unit.slot()].part) : std::nullopt;
  }
  std::uint8_t traits_of(UnitHandle unit) const { return plays(unit) ? by_slot_[unit.slot()].traits : 0; }

 private:
  struct Part {
    std::uint32_t group = 0;
    TeamId team{};
  };
  struct Player {
    UnitHandle unit;
    std::uint32_t part = 0;
    std::uint8_t traits = 0;
  };

  bool plays(UnitHandle unit) const {
    return unit.slot() < by_slot_.size() && by_slot_[unit.slot()].unit == unit && unit != UnitHandle{};
  }

  std::vector<std::uint32_t> firsts_;  // Of each group, of the roster, and the end.
  std::vector<Part> parts_;
  std::vector<Player> by_slot_;
};

// Of Mission::roles[index].
const Task& task_of_role(const Map& map, std::size_t index);
const std::vector<UnitTypeId>& types_of_role(const Map& map, std::size_t index);

}  // namespace muster::sim

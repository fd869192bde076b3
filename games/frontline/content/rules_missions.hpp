#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/frontline/content/files.hpp"
#include "games/frontline/content/yaml_section.hpp"
#include "games/frontline/mission/launch.hpp"
#include "games/frontline/v1/mission.pb.h"
#include "sim/mission/mission.hpp"

// The `missions` section of a ruleset, which a skirmish does not read.
namespace muster::frontline {

// In the order of sim::Slot.
inline constexpr std::array<std::string_view, 3> slot_names{"gun", "secondary", "anti_air"};

// The types that stand for one kind of scenery, by sim::Climate.
struct SceneryKind {
  using ByTerrain = std::array<sim::UnitTypeId, sim::climate_names.size()>;
  ByTerrain ally{};
  ByTerrain enemy{};
};

struct Figures {
  sim::MissionFigures played{};
  // A level of the Forces table for each sim::Difficulty.
  std::array<std::uint8_t, 4> enemy_forces{2, 4, 6, 9};
};

struct MissionRules {
  v1::Equipment equipment{};
  // The chassis of a single mission that names none.
  Names roster{};
  // A name for each place in a roster.
  Names crews{};
  std::map<std::string, SceneryKind> scenery{};
  Figures figures{};
};

struct Ruleset {
  sim::Rules rules;
  std::optional<MissionRules> missions;
};

// There is a value only if `faults` ends up empty.
std::optional<Ruleset> read_ruleset(const ContentText& file, const ContentSource& source, Faults& faults);

std::optional<MissionRules> read_mission_rules(const Section& top, const sim::Rules& rules);
// These two also read the keys by which a mission replaces its ruleset's.
void amend_figures(const Section& owner, Figures& all);
Names read_roster(const Section& owner, const v1::Equipment& equipment);

}  // namespace muster::frontline

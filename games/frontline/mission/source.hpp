#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/frontline/content/rules_missions.hpp"
#include "games/frontline/mission/condition.hpp"
#include "games/frontline/mission/launch.hpp"

// A mission as its author wrote it, with every condition and alternative still open.
//
// It borrows the simulation's structures, but an index in one of them counts what is written here: a group is
// a place in Source::forces, a side one in Source::sides, and an objective one in Source::objectives.
namespace muster::frontline::mission {

template <class Thing>
struct Conditional {
  Thing thing{};
  Condition when{};
};

struct SideSource {
  std::string name{};
  std::string title{};
  bool ally = false;
  std::optional<sim::Level> computer{};
  std::optional<sim::Vec2> base{};
};

// A place in Source::sides, or one of these.
enum class Owner : std::uint32_t { players = 100, neutral };

struct Alternative {
  std::vector<sim::UnitTypeId> units{};
  std::vector<sim::UnitTypeId> per_player{};
  std::int32_t weight = 1;
  Condition when{};

  std::vector<sim::UnitTypeId> units_for(std::uint32_t players) const;
};

// A group, a train, an actor or a piece of scenery.
struct Force {
  std::string name{};  // Scenery need have none.
  Fault origin{};
  Owner owner{};
  bool is_scenery = false;
  std::vector<Alternative> alternatives{};
  // Without its units and its start.
  sim::Group group{};
  std::optional<std::uint32_t> rail{};
  // Without the health.
  sim::Role role{};
  std::int32_t health_percent = 100;
  Condition wrecked = Condition::never();
  std::string label{};
  Condition when{};

  bool is_present(const Situation& situation) const;
};

struct Source {
  Facts facts{};
  // With a type for each unit that an alternative arms differently.
  sim::Rules rules{};
  // With the mission's own roster and figures.
  MissionRules mission_rules{};
  sim::Map ground{};
  std::optional<sim::TimeOfDay> time{};  // Otherwise it is rolled.
  sim::Tick time_limit = 0;
  std::vector<Conditional<std::string>> briefing{};

  sim::Start start{};
  Fault start_origin{};
  std::uint32_t technology = 0;
  std::uint32_t budget = 0;

  std::vector<SideSource> sides{};
  std::vector<Force> forces{};
  // A marker's seat and a holding's start are an Owner.
  std::vector<Conditional<sim::Marker>> markers{};
  std::vector<Conditional<sim::Holding>> territory{};
  std::vector<std::string> area_names{};
  std::vector<sim::Zone> areas{};
  std::vector<Conditional<sim::Trigger>> triggers{};
  std::vector<sim::DestructionAction> destruction_actions{};
  std::vector<Conditional<sim::Objective>> objectives{};
  Fault objectives_origin{};
  std::vector<sim::Message> messages{};

  bool is_friendly(Owner owner) const;
  bool is_present(const sim::Subject& subject, const Situation& situation) const;
  // Where the roster's nth machine stands.
  sim::Start place_of_member(std::size_t n) const;
};

// There is a value only if `faults` ends up empty. The source is asked once for each file that is needed.
std::optional<Source> read_source(const ContentText& file, const ContentSource& source, Faults& faults,
                                  KnownRulesets* known = nullptr);
Result<Source> read_source(const ContentSource& source, std::string_view name,
                           KnownRulesets* known = nullptr);

// A synthesised unit type is called after the one that it was made from, with this and a number after it.
inline constexpr char variant_mark = ':';
sim::UnitTypeId add_variant(sim::Rules& rules, sim::UnitType type);

}  // namespace muster::frontline::mission

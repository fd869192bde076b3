#pragma once

#include <cstdint>

#include "sim/mission/result.hpp"
#include "sim/state/table.hpp"

// All that changes of a mission. In any other match every table is empty.
namespace muster::sim {

inline constexpr std::size_t max_radio_log = 1024;  // Later messages are not sent.
// A crew's health is counted in steps so fine that a rifle's round tells.
inline constexpr std::int32_t crew_steps = 10'000;

// One row.
struct Verdicts {
  Column<MissionOutcome> outcome;
  Column<Tick> since;
};

void columns(MaybeConst<Verdicts> auto& table, auto&& visit) {
  auto& [outcome, since] = table;
  visit("outcome", outcome);
  visit("since", since);
}

struct CounterValues {
  Column<std::int16_t> value;
};

void columns(MaybeConst<CounterValues> auto& table, auto&& visit) {
  auto& [value] = table;
  visit("value", value);
}

// A row for each unit that the mission places: the groups', the trains', then the roster's.
struct Parts {
  Column<UnitHandle> unit;  // Nobody, once it is destroyed or captured.
};

void columns(MaybeConst<Parts> auto& table, auto&& visit) {
  auto& [unit] = table;
  visit("unit", unit);
}

enum class Stage : std::uint8_t { waiting, called, awake };

// A row for each Role. All but the first column are 0 or 1.
struct GroupStates {
  Column<Stage> stage;
  Column<std::uint8_t> exposed;
  Column<std::uint8_t> doomed;
};

void columns(MaybeConst<GroupStates> auto& table, auto&& visit) {
  auto& [stage, exposed, doomed] = table;
  visit("stage", stage);
  visit("exposed", exposed);
  visit("doomed", doomed);
}

struct Latches {
  Column<std::uint8_t> fired;
};

void columns(MaybeConst<Latches> auto& table, auto&& visit) {
  auto& [fired] = table;
  visit("fired", fired);
}

struct ObjectiveStates {
  Column<ObjectiveStatus> status;
  Column<Tick> since;
  Column<std::uint32_t> zones_reached;  // Of a route. For keep_out, 1 once any has been entered.
  Column<std::uint32_t> lost;           // Of the subject's units,
  Column<std::uint64_t> lost_health;    // and what health they had when whole.
};

void columns(MaybeConst<ObjectiveStates> auto& table, auto&& visit) {
  auto& [status, since, zones_reached, lost, lost_health] = table;
  visit("status", status);
  visit("since", since);
  visit("zones_reached", zones_reached);
  visit("lost", lost);
  visit("lost_health", lost_health);
}

// A row for each of the roster.
struct Crews {
  Column<std::int32_t> health;     // In crew_steps.
  Column<std::int32_t> hull_left;  // The percentage at which a dead crew left it.
  Column<std::uint32_t> kills;

  // Out of full_crew, rounded up.
  std::int32_t whole(std::size_t member) const { return (health[member] + crew_steps - 1) / crew_steps; }
};

void columns(MaybeConst<Crews> auto& table, auto&& visit) {
  auto& [health, hull_left, kills] = table;
  visit("health", health);
  visit("hull_left", hull_left);
  visit("kills", kills);
}

// A row for each Marker.
struct Tags {
  Column<UnitHandle> structure;
};

void columns(MaybeConst<Tags> auto& table, auto&& visit) {
  auto& [structure] = table;
  visit("structure", structure);
}

// In order of time.
struct RadioLog {
  Column<Tick> tick;
  Column<std::uint32_t> message;

  Row size() const { return static_cast<Row>(tick.size()); }
};

void columns(MaybeConst<RadioLog> auto& table, auto&& visit) {
  auto& [tick, message] = table;
  visit("tick", tick);
  visit("message", message);
}

// A row for each unit type.
struct Losses {
  Column<std::uint32_t> enemy;
  Column<std::uint32_t> own;
};

void columns(MaybeConst<Losses> auto& table, auto&& visit) {
  auto& [enemy, own] = table;
  visit("enemy", enemy);
  visit("own", own);
}

struct MissionProgress {
  Verdicts verdict;
  CounterValues counters;
  Parts parts;
  GroupStates groups;
  Latches triggers;
  ObjectiveStates objectives;
  Crews crews;
  Tags tags;
  RadioLog radio;
  Losses losses;

  bool exists() const { return !verdict.outcome.empty(); }
  MissionOutcome outcome() const { return verdict.outcome.front(); }
};

void tables(MaybeConst<MissionProgress> auto& progress, auto&& visit) {
  auto& [verdict, counters, parts, groups, triggers, objectives, crews, tags, radio, losses] = progress;
  visit("mission", verdict);
  visit("counters", counters);
  visit("parts", parts);
  visit("groups", groups);
  visit("triggers", triggers);
  visit("objectives", objectives);
  visit("crews", crews);
  visit("tags", tags);
  visit("radio", radio);
  visit("losses", losses);
}

}  // namespace muster::sim

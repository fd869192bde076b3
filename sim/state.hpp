#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/mission/progress.hpp"
#include "sim/state/rounds.hpp"
#include "sim/state/units.hpp"

// All that changes during a match, as tables of dense columns.
namespace muster::sim {

// In order of id.
struct Wrecks {
  Column<WreckId> id;
  Column<UnitTypeId> type;
  Column<Vec2> position;
  Column<std::int64_t> metal;
  Column<Tick> gone_at;

  Row size() const { return static_cast<Row>(id.size()); }
};

void columns(MaybeConst<Wrecks> auto& table, auto&& visit) {
  auto& [id, type, position, metal, gone_at] = table;
  visit("id", id);
  visit("type", type);
  visit("position", position);
  visit("metal", metal);
  visit("gone_at", gone_at);
}

enum class SeatStatus : std::uint8_t { playing, led_by_commander, defeated };

// The warnings that must be some time apart.
enum class Alarm : std::uint8_t { radar_lock, bandit, ship_under_fire };

// The players', then the neutral one.
struct Seats {
  Column<SeatStatus> status;
  Column<Resources> stock;
  Column<Resources> storage;
  Column<Resources> income;  // In the last tick, upkeep deducted.
  Column<Resources> demand;  // What construction asked for in the last tick.
  Column<std::uint32_t> queued_steps;
  Column<std::uint32_t> units_built;
  Column<std::uint32_t> units_alive;
  Column<std::uint32_t> kills;
  Column<std::uint64_t> value_destroyed;
  Column<std::array<Tick, 3>> quiet_until;  // By Alarm.
};

void columns(MaybeConst<Seats> auto& table, auto&& visit) {
  auto& [status, stock, storage, income, demand, queued_steps, units_built, units_alive, kills,
         value_destroyed, quiet_until] = table;
  visit("status", status);
  visit("stock", stock);
  visit("storage", storage);
  visit("income", income);
  visit("demand", demand);
  visit("queued_steps", queued_steps);
  visit("units_built", units_built);
  visit("units_alive", units_alive);
  visit("kills", kills);
  visit("value_destroyed", value_destroyed);
  visit("quiet_until", quiet_until);
}

// A row for every TeamId.
struct Teams {
  Column<TeamSet> alliances_offered;
  Column<Tick> tracks_stale_at;
};

void columns(MaybeConst<Teams> auto& table, auto&& visit) {
  auto& [alliances_offered, tracks_stale_at] = table;
  visit("alliances_offered", alliances_offered);
  visit("tracks_stale_at", tracks_stale_at);
}

// The intruders that each team's radars have reported to its patrols.
struct Tracks {
  Column<TeamId> team;
  Column<UnitHandle> aircraft;
  Column<UnitHandle> radar;

  Row size() const { return static_cast<Row>(team.size()); }
};

void columns(MaybeConst<Tracks> auto& table, auto&& visit) {
  auto& [team, aircraft, radar] = table;
  visit("team", team);
  visit("aircraft", aircraft);
  visit("radar", radar);
}

// A bit for each sight cell, for each team that has a seat. FogLayout says where.
struct Fog {
  Column<std::uint64_t> seen;
  Column<std::uint64_t> explored;
};

void columns(MaybeConst<Fog> auto& table, auto&& visit) {
  auto& [seen, explored] = table;
  visit("seen", seen);
  visit("explored", explored);
}

enum class Phase : std::uint8_t { playing, decided };

// A table of one row, held as plain values.
struct Globals {
  Tick tick = 0;
  Phase phase = Phase::playing;
  TeamId winner = TeamId::none;
  Random shared_random;
  Random war_random;
  Random weapons_random;
  QueueLink spare_queue_rows = 0;
  WreckId last_wreck{};
  std::uint64_t rounds_launched = 0;
  std::uint64_t rounds_detonated = 0;
  std::uint64_t rounds_fizzled = 0;
  std::uint64_t missiles_launched = 0;
  std::uint32_t units_placed = 0;
};

void columns(MaybeConst<Globals> auto& table, auto&& visit) {
  auto& [tick, phase, winner, shared_random, war_random, weapons_random, spare_queue_rows, last_wreck,
         rounds_launched, rounds_detonated, rounds_fizzled, missiles_launched, units_placed] = table;
  visit("tick", tick);
  visit("phase", phase);
  visit("winner", winner);
  visit("shared_random", shared_random);
  visit("war_random", war_random);
  visit("weapons_random", weapons_random);
  visit("spare_queue_rows", spare_queue_rows);
  visit("last_wreck", last_wreck);
  visit("rounds_launched", rounds_launched);
  visit("rounds_detonated", rounds_detonated);
  visit("rounds_fizzled", rounds_fizzled);
  visit("missiles_launched", missiles_launched);
  visit("units_placed", units_placed);
}

struct State {
  Globals globals;
  Seats seats;
  Teams teams;
  Fog fog;
  Units units;
  SpareHandles spare_handles;
  Queues queues;
  Cars cars;
  Wrecks wrecks;
  Projectiles projectiles;
  Shells shells;
  Missiles missiles;
  Decoys decoys;
  Tracks tracks;
  MissionProgress mission;

  std::uint64_t rounds_in_flight() const {
    return std::uint64_t{projectiles.size()} + shells.size() + missiles.size();
  }
};

// Those that every match has.
void common_tables(MaybeConst<State> auto& state, auto&& visit) {
  auto& [globals, seats, teams, fog, units, spare_handles, queues, cars, wrecks, projectiles, shells,
         missiles, decoys, tracks, mission] = state;
  visit("globals", globals);
  visit("seats", seats);
  visit("teams", teams);
  visit("fog", fog);
  visit("units", units);
  visit("spare_handles", spare_handles);
  visit("queues", queues);
  visit("cars", cars);
  visit("wrecks", wrecks);
  visit("projectiles", projectiles);
  visit("shells", shells);
  visit("missiles", missiles);
  visit("decoys", decoys);
  visit("tracks", tracks);
}

void tables(MaybeConst<State> auto& state, auto&& visit) {
  common_tables(state, visit);
  tables(state.mission, visit);
}

// Turns visit(table's name, field's name, column or plain value) into a visitor of tables.
auto by_field(auto& visit) {
  return [&visit](std::string_view table_name, auto& table) {
    columns(table, [&](std::string_view name, auto& field) { visit(table_name, name, field); });
  };
}

// Everything in the state.
void fields(MaybeConst<State> auto& state, auto&& visit) {
  tables(state, by_field(visit));
}

// What the checksum and the snapshot hold: a mission's tables only if there is one.
void fields_in_use(const State& state, auto&& visit) {
  common_tables(state, by_field(visit));
  if (state.mission.exists()) tables(state.mission, by_field(visit));
}

}  // namespace muster::sim

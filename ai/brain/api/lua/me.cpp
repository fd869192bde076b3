#include <algorithm>
#include <array>
#include <string>

#include "ai/brain/api/lua/api.hpp"

// `me`.
namespace muster::ai::brain {
namespace {

using Resource = std::int64_t sim::Resources::*;
constexpr Resource of_metal = &sim::Resources::metal;
constexpr Resource of_energy = &sim::Resources::energy;

// Economy.

template <sim::Resources Picture::* Which, Resource What, std::int64_t Ticks>
int read_amount(lua_State* lua) {
  return give(lua, in_resource_units(host(lua).now().*Which.*What * Ticks));
}

// Once a store is empty, building goes at the pace of its income.
template <Resource What>
int read_spent(lua_State* lua) {
  const Picture& now = host(lua).now();
  double share = 1;
  for (const Resource resource : {of_metal, of_energy}) {
    const std::int64_t available = std::max<std::int64_t>(now.stock.*resource + now.income.*resource, 0);
    if (available < now.demand.*resource)
      share = std::min(share, static_cast<double>(available) / static_cast<double>(now.demand.*resource));
  }
  const auto demand = static_cast<double>(now.demand.*What * sim::ticks_per_second);
  return give(lua, in_resource_units(static_cast<std::int64_t>(demand * share)));
}

template <Resource What>
int read_surplus(lua_State* lua) {
  const Picture& now = host(lua).now();
  lua_pushnumber(lua, static_cast<double>((now.income.*What - now.demand.*What) * sim::ticks_per_second) /
                          sim::Resources::per_unit);
  return 1;
}

// Players.

bool are_allied(const Host& own, std::size_t seat, std::size_t other) {
  return !own.now().seats[seat].enemies.has(own.scenario.seats[other].team);
}

std::string name_of_player(const Host& own, std::size_t seat) {
  const std::vector<std::string>& names = own.seating.player_names;
  return seat < names.size() ? names[seat] : fmt::format("Player {}", seat + 1);
}

int give_allies(lua_State* lua, std::size_t seat) {
  const Host& own = host(lua);
  charge_for(lua, own.scenario.seats.size());
  lua_newtable(lua);
  for (std::size_t other = 0; other < own.scenario.seats.size(); ++other) {
    if (other == seat || !are_allied(own, seat, other)) continue;
    push(lua, other);
    append(lua);
  }
  return 1;
}

int me_allied(lua_State* lua) {
  const Host& own = host(lua);
  const lua_Integer player = luaL_checkinteger(lua, 2);
  return give(lua, player >= 0 && player < std::ssize(own.scenario.seats) &&
                       are_allied(own, index_of(own.seating.seat), static_cast<std::size_t>(player)));
}

int me_players(lua_State* lua) {
  const Host& own = host(lua);
  lua_newtable(lua);
  for (std::size_t seat = 0; seat < own.scenario.seats.size(); ++seat) {
    const sim::SeatSetup& setup = own.scenario.seats[seat];
    lua_createtable(lua, 0, 11);
    set(lua, "player", seat);
    set(lua, "name", name_of_player(own, seat));
    set(lua, "side", 0);
    set(lua, "team", setup.team);
    set(lua, "allied", are_allied(own, index_of(own.seating.seat), seat));
    set(lua, "computer", setup.computer.has_value());
    set(lua, "alive", own.now().seats[seat].playing);
    set(lua, "start", setup.start + 1);
    set_world_units(lua, "start_x", own.scenario.map.starts[setup.start].position.x);
    set_world_units(lua, "start_z", own.scenario.map.starts[setup.start].position.z);
    give_allies(lua, seat);
    lua_setfield(lua, -2, "allies");
    append(lua);
  }
  return 1;
}

// Own units.

int count_own(lua_State* lua, auto wanted) {
  const Host& own = host(lua);
  charge_for(lua, own.now().units.size() / 16);
  return give(lua, std::ranges::count_if(own.now().units, [&](const KnownUnit& unit) {
                return own.knowledge.owns(unit) && wanted(unit);
              }));
}

int me_units(lua_State* lua) {
  const Knowledge& knowledge = host(lua).knowledge;
  return give_units(lua, [&](const KnownUnit& unit) { return knowledge.owns(unit); });
}

int me_each_unit(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  me_units(lua);
  call_for_each(lua);
  return 0;
}

int me_unit_count(lua_State* lua) {
  return count_own(lua, [](const KnownUnit& /*unit*/) { return true; });
}

int me_unit_count_of(lua_State* lua) {
  if (const auto type = to_type(lua, 2))
    return count_own(lua, [&](const KnownUnit& unit) { return unit.type == *type; });
  if (lua_isinteger(lua, 2) != 0) return give_nil(lua);
  if (lua_type(lua, 2) != LUA_TSTRING)
    fail(lua, "unit_count_of expects a unit name, a tag, a unit record or a type index");
  const std::string tag = in_lower_case(lua, 2);
  const sim::Rules& rules = host(lua).rules();
  const auto is_tagged = [&](const sim::UnitType& type) {
    return tag == "all" || std::ranges::count(type.categories, tag) > 0;
  };
  charge_for(lua, rules.unit_types.size() + host(lua).now().units.size());
  if (std::ranges::none_of(rules.unit_types, is_tagged)) return give_nil(lua);
  return count_own(lua, [&](const KnownUnit& unit) { return is_tagged(rules[unit.type]); });
}

int me_squad(lua_State* lua) {
  const Knowledge& knowledge = host(lua).knowledge;
  const lua_Integer squad = luaL_checkinteger(lua, 2);
  return give_units(lua, [&](const KnownUnit& unit) { return knowledge.owns(unit) && unit.squad == squad; });
}

int me_squad_size(lua_State* lua) {
  const lua_Integer squad = luaL_checkinteger(lua, 2);
  return count_own(lua, [&](const KnownUnit& unit) { return unit.squad == squad; });
}

int me_squad_member(lua_State* lua) {
  const lua_Integer member = luaL_checkinteger(lua, 3);
  me_squad(lua);
  lua_rawgeti(lua, -1, member);
  return 1;
}

constexpr std::int64_t one_second = sim::ticks_per_second;
constexpr auto me_getters = std::to_array<Getter>({
    {"metal", read_amount<&Picture::stock, of_metal, 1>},
    {"energy", read_amount<&Picture::stock, of_energy, 1>},
    {"metal_storage", read_amount<&Picture::storage, of_metal, 1>},
    {"energy_storage", read_amount<&Picture::storage, of_energy, 1>},
    {"metal_produced", read_amount<&Picture::income, of_metal, one_second>},
    {"energy_produced", read_amount<&Picture::income, of_energy, one_second>},
    {"metal_requested", read_amount<&Picture::demand, of_metal, one_second>},
    {"energy_requested", read_amount<&Picture::demand, of_energy, one_second>},
    {"metal_spent", read_spent<of_metal>},
    {"energy_spent", read_spent<of_energy>},
    {"metal_surplus", read_surplus<of_metal>},
    {"energy_surplus", read_surplus<of_energy>},
    {"tick", [](lua_State* lua) { return give(lua, host(lua).now().tick); }},
    {"seen_tick", [](lua_State* lua) { return give(lua, host(lua).now().tick); }},
    {"radar_tick", [](lua_State* lua) { return give(lua, host(lua).now().tick); }},
    {"refused_assignments", [](lua_State* lua) { return give(lua, host(lua).refused_assignments); }},
    {"seen", give_seen_enemies},
    {"radar", give_contacts},
});

}  // namespace

void push_me(lua_State* lua) {
  const Host& own = host(lua);
  const Seating& seating = own.seating;
  lua_newtable(lua);
  set(lua, "player", seating.seat);
  set(lua, "level", seating.settings.level.id);
  set(lua, "difficulty", name_of(seating.settings.level.difficulty));
  set(lua, "name", name_of_player(own, index_of(seating.seat)));
  set(lua, "side", 0);
  set(lua, "side_name", "Frontline");
  set(lua, "team", own.scenario.team_of(seating.seat));
  set(lua, "color", seating.seat);
  set(lua, "handed_over", !own.scenario.seats[index_of(seating.seat)].computer);
  set(lua, "builds_held_until", own.rules().computer.hold_tick);
  set(lua, "full_awareness", own.full_awareness());
  lua_newtable(lua);
  for (const auto& [id, value] : seating.settings.options) {
    push_option(lua, value);
    lua_setfield(lua, -2, id.c_str());
  }
  make_read_only(lua, "me is read-only");
  lua_setfield(lua, -2, "options");
  set_functions(
      lua,
      {{"allied", me_allied},
       {"allies", [](lua_State* state) { return give_allies(state, index_of(host(state).seating.seat)); }},
       {"players", guarded<me_players>},
       {"units", me_units},
       {"each_unit", me_each_unit},
       {"unit_count", me_unit_count},
       {"unit_count_of", guarded<me_unit_count_of>},
       {"squad", me_squad},
       {"squad_size", me_squad_size},
       {"squad_member", me_squad_member},
       {"assign", guarded<assign_to_squad>}});
  add_sight(lua);
  make_object(lua, "me", me_getters);
}

}  // namespace muster::ai::brain

#include <algorithm>

#include "ai/brain/api/lua/api.hpp"

// `game`.
namespace muster::ai::brain {
namespace {

constexpr std::string_view game_is_read_only = "game is read-only";

// Pops a table into a field of the one below it, as a view.
void set_read_only(lua_State* lua, const char* key) {
  make_read_only(lua, game_is_read_only);
  lua_setfield(lua, -2, key);
}

void set_empty(lua_State* lua, const char* key) {
  lua_newtable(lua);
  set_read_only(lua, key);
}

int game_build_list(lua_State* lua) {
  // The format calls it with a dot. A colon does no harm.
  const sim::UnitType& builder =
      host(lua).rules()[check_type(lua, lua_gettop(lua) > 1 ? 2 : 1, "build_list")];
  charge_for(lua, builder.builds.size());
  lua_newtable(lua);
  for (const sim::UnitTypeId type : builder.builds) {
    push_type(lua, type);
    append(lua);
  }
  return 1;
}

int list_all_units(lua_State* lua) {
  if (lua_isnoneornil(lua, 2)) return give_units(lua, [](const KnownUnit& /*unit*/) { return true; });
  const lua_Integer player = luaL_checkinteger(lua, 2);
  return give_units(lua,
                    [=](const KnownUnit& unit) { return static_cast<lua_Integer>(unit.seat) == player; });
}

int each_of_all_units(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  give_units(lua, [](const KnownUnit& /*unit*/) { return true; });
  call_for_each(lua);
  return 0;
}

int list_profiles(lua_State* lua) {
  lua_createtable(lua, 1, 0);
  lua_pushvalue(lua, lua_upvalueindex(1));
  append(lua);
  return 1;
}

// The ruleset stands where the format has a mod.
void set_mod(lua_State* lua) {
  const Host& own = host(lua);
  lua_newtable(lua);
  set(lua, "id", own.seating.rules_name);
  set(lua, "name", own.seating.rules_name);
  set(lua, "version", std::to_string(sim::rules_version));
  lua_newtable(lua);
  lua_newtable(lua);
  set(lua, "name", "Frontline");
  set(lua, "prefix", "");
  const auto commander = std::ranges::find(own.rules().unit_types, true, &sim::UnitType::commander);
  if (commander != own.rules().unit_types.end()) set(lua, "commander", commander->name);
  append(lua);
  set_read_only(lua, "sides");
  set_empty(lua, "hacks");
  set_empty(lua, "limits");
  set_read_only(lua, "mod");
}

void set_computer_rules(lua_State* lua) {
  const sim::ComputerRules& rules = host(lua).rules().computer;
  lua_newtable(lua);
  set(lua, "wave_size", rules.wave_size);
  set(lua, "large_wing", rules.large_wing);
  set(lua, "hold_tick", rules.hold_tick);
  set(lua, "withhold_builders", rules.withhold_builders);
  set(lua, "run_squad_five", rules.run_squad_five);
  set(lua, "baseless_wing_to_edge", rules.baseless_wing_to_edge);
  set_read_only(lua, "ai_rules");
}

}  // namespace

void push_game(lua_State* lua) {
  const Host& own = host(lua);
  lua_newtable(lua);
  set(lua, "base", "frontline");
  set(lua, "engine", engine_version);
  set(lua, "mode", own.seating.networked ? "network" : "skirmish");
  set(lua, "starts", "fixed");
  set(lua, "difficulty", name_of(own.seating.settings.level.difficulty));
  set(lua, "in_match", true);
  set(lua, "build_list_cap", own.rules().unit_types.size());
  set(lua, "downloadables_allowed", true);
  set(lua, "unit_limit", own.rules().unit_limit);
  set_empty(lua, "expansions");
  set_empty(lua, "mutators");
  set_mod(lua);
  set_computer_rules(lua);
  set_functions(lua, {{"has_expansion", [](lua_State* state) { return give(state, false); }},
                      {"hack", give_nil},
                      {"build_list", guarded<game_build_list>}});
  push_map(lua);
  lua_setfield(lua, -2, "map");
  push_profile(lua);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -3, "ai_profile");
  lua_pushcclosure(lua, list_profiles, 1);
  lua_setfield(lua, -2, "ai_profiles");
  if (own.full_awareness()) {
    lua_newtable(lua);
    set_functions(lua, {{"list", list_all_units}, {"each", each_of_all_units}});
    set_read_only(lua, "units");
  }
  make_read_only(lua, game_is_read_only);
}

}  // namespace muster::ai::brain

#include "ai/brain/api/lua/api.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "ai/brain/package/text.hpp"
#include "ai/brain/sandbox/key_order.hpp"

namespace muster::ai::brain {
namespace {

// Its upvalue is the object's table, in which a light pointer stands for a Getter.
int index_object(lua_State* lua) {
  lua_settop(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TLIGHTUSERDATA) return 1;
  return static_cast<const Getter*>(lua_touserdata(lua, -1))->get(lua);
}

// Its upvalues are the object, and an ordered walk of its names.
int next_field(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_call(lua, 0, 1);
  if (lua_isnil(lua, -1)) return 1;
  lua_pushvalue(lua, -1);
  lua_gettable(lua, lua_upvalueindex(1));
  return 2;
}

int walk_fields(lua_State* lua) {
  lua_settop(lua, 1);
  push_ordered_walk(lua, lua_upvalueindex(1));
  lua_pushcclosure(lua, next_field, 2);
  return 1;
}

int refuse_assignment(lua_State* lua) {
  fail(lua, "{} is read-only", lua_tostring(lua, lua_upvalueindex(1)));
}

}  // namespace

void install_api(lua_State* lua) {
  install_records(lua);
  install_handles(lua);
  install_contacts(lua);
  push_game(lua);
  lua_setglobal(lua, "game");
  push_me(lua);
  lua_setglobal(lua, "me");
  lua_getglobal(lua, "brain");
  add_brain_functions(lua);
  add_group_function(lua);
  lua_pop(lua, 1);
}

float in_resource_units(std::int64_t steps) {
  const double exact = static_cast<double>(steps) / sim::Resources::per_unit;
  const auto nearest = static_cast<float>(exact);
  return std::trunc(nearest) == std::trunc(exact) ? nearest : std::nextafter(nearest, 0.0F);
}

void set_world_units(lua_State* lua, const char* key, sim::Length length) {
  if (length.raw % sim::Length::per_unit == 0) {
    set(lua, key, length.whole_units());
  } else {
    set(lua, key, length);
  }
}

std::optional<std::size_t> to_word(lua_State* lua, int index, std::span<const std::string_view> words) {
  if (lua_type(lua, index) != LUA_TSTRING) return std::nullopt;
  const auto found = std::ranges::find(words, check_text(lua, index));
  return found == words.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - words.begin()));
}

std::int64_t check_whole(lua_State* lua, int index, std::int64_t least, std::int64_t most,
                         std::string_view complaint) {
  int is_whole = 0;
  const lua_Integer value = lua_tointegerx(lua, index, &is_whole);
  if (is_whole == 0 || lua_type(lua, index) != LUA_TNUMBER || value < least || value > most)
    raise_error(lua, complaint);
  return value;
}

void check_facing(lua_State* lua, int index, std::string_view function) {
  if (!lua_isnoneornil(lua, index))
    check_whole(lua, index, 0, 3, fmt::format("{} expects a facing from 0 to 3", function));
}

std::string in_lower_case(lua_State* lua, int index) {
  const std::string_view text = check_text(lua, index);
  charge_for(lua, text.size() / 32);
  return fold_case(text);
}

void call_for_each(lua_State* lua) {
  const auto count = static_cast<lua_Integer>(lua_rawlen(lua, -1));
  for (lua_Integer item = 1; item <= count; ++item) {
    lua_pushvalue(lua, -2);
    lua_rawgeti(lua, -2, item);
    lua_call(lua, 1, 0);
  }
  lua_pop(lua, 2);
}

void set_walk(lua_State* lua) {
  lua_pushcclosure(lua, guarded<walk_fields>, 1);
  lua_setfield(lua, -2, "__pairs");
}

void make_object(lua_State* lua, std::string_view name, std::span<const Getter> getters) {
  for (const Getter& getter : getters) {
    lua_pushlightuserdata(lua, const_cast<Getter*>(&getter));
    lua_setfield(lua, -2, getter.name);
  }
  const int fields = lua_gettop(lua);
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushvalue(lua, fields);
  lua_pushcclosure(lua, guarded<index_object>, 1);
  lua_setfield(lua, -2, "__index");
  lua_pushvalue(lua, fields);
  set_walk(lua);
  push_text(lua, name);
  lua_pushcclosure(lua, refuse_assignment, 1);
  lua_setfield(lua, -2, "__newindex");
  set(lua, "__metatable", false);
  lua_setmetatable(lua, -2);
  lua_replace(lua, fields);
}

}  // namespace muster::ai::brain

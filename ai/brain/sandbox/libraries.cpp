#include "ai/brain/sandbox/libraries.hpp"

#include <cmath>

#include "ai/brain/sandbox/binding.hpp"

namespace muster::ai::brain {

std::string_view push_as_text(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  const int type = lua_type(lua, index);
  if (type == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
    lua_pushliteral(lua, "nan");  // Its sign differs between processors.
  } else if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) {
    luaL_tolstring(lua, index, nullptr);
  } else if (luaL_callmeta(lua, index, "__tostring") != 0) {
    if (lua_isstring(lua, -1) == 0) fail(lua, "'__tostring' must return a string");
  } else {
    const int name = luaL_getmetafield(lua, index, "__name");
    lua_pushfstring(lua, "%s: hidden", name == LUA_TSTRING ? lua_tostring(lua, -1) : lua_typename(lua, type));
    if (name != LUA_TNIL) lua_remove(lua, -2);
  }
  return check_text(lua, -1);
}

int join_as_text(lua_State* lua) {
  for (const int side : {1, 2}) {
    if (lua_isstring(lua, side) == 0 && lua_isuserdata(lua, side) == 0) {
      fail(lua, "attempt to concatenate a {} value", luaL_typename(lua, side));
    }
    push_as_text(lua, side);
  }
  lua_concat(lua, 2);
  return 1;
}

void wrap_functions(lua_State* lua, std::initializer_list<luaL_Reg> wrappers) {
  for (const luaL_Reg& wrapper : wrappers) {
    lua_getfield(lua, -1, wrapper.name);
    lua_pushcclosure(lua, wrapper.func, 1);
    lua_setfield(lua, -2, wrapper.name);
  }
}

int charged_by_values(lua_State* lua) {
  const int arguments = lua_gettop(lua);
  const int results = call_stock(lua);
  charge(lua, arguments + results);
  return results;
}

int charged_by_text(lua_State* lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) charge_bytes(lua, lua_rawlen(lua, 1));
  return call_stock(lua);
}

void remove_fields(lua_State* lua, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
  }
}

Metatable make_value_type(lua_State* lua, const char* name) {
  lua_insert(lua, -2);
  lua_setfield(lua, -2, "__index");
  lua_pushstring(lua, name);
  lua_setfield(lua, -2, "__name");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  const void* address = lua_topointer(lua, -1);
  return {luaL_ref(lua, LUA_REGISTRYINDEX), address};
}

const void* value_of_type(lua_State* lua, int index, const Metatable& type) {
  const void* bytes = lua_touserdata(lua, index);
  if (!bytes || lua_getmetatable(lua, index) == 0) return nullptr;
  const bool same = lua_topointer(lua, -1) == type.address;
  lua_pop(lua, 1);
  return same ? bytes : nullptr;
}

void set_callable_global(lua_State* lua, const char* name, lua_CFunction call) {
  lua_createtable(lua, 0, 2);
  set_functions(lua, {{"__call", call}});
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_setmetatable(lua, -2);
  lua_setglobal(lua, name);
}

}  // namespace muster::ai::brain

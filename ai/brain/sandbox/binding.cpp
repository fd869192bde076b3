#include "ai/brain/sandbox/binding.hpp"

#include <cstdlib>

#include "ai/brain/sandbox/key_order.hpp"

namespace muster::ai::brain {
namespace {

int refuse_write(lua_State* lua) {
  raise_error(lua, check_text(lua, lua_upvalueindex(1)));
}

int measure_viewed(lua_State* lua) {
  lua_len(lua, lua_upvalueindex(1));
  return 1;
}

int walk_viewed(lua_State* lua) {
  push_ordered_walk(lua, lua_upvalueindex(1));
  return 1;
}

}  // namespace

void raise_error(lua_State* lua, std::string_view message) {
  luaL_checkstack(lua, 2, nullptr);
  luaL_where(lua, 1);
  push_text(lua, message);
  lua_concat(lua, 2);
  lua_error(lua);
  std::abort();  // Lua does not declare that lua_error never returns.
}

void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
  for (const luaL_Reg& function : functions) {
    lua_pushcfunction(lua, function.func);
    lua_setfield(lua, -2, function.name);
  }
}

void make_read_only(lua_State* lua, std::string_view refusal) {
  luaL_checkstack(lua, 4, nullptr);
  const int viewed = lua_gettop(lua);
  lua_newtable(lua);
  lua_createtable(lua, 0, 5);
  lua_pushvalue(lua, viewed);
  lua_setfield(lua, -2, "__index");
  push_text(lua, refusal);
  lua_pushcclosure(lua, refuse_write, 1);
  lua_setfield(lua, -2, "__newindex");
  lua_pushvalue(lua, viewed);
  lua_pushcclosure(lua, measure_viewed, 1);
  lua_setfield(lua, -2, "__len");
  lua_pushvalue(lua, viewed);
  lua_pushcclosure(lua, guarded<walk_viewed>, 1);
  lua_setfield(lua, -2, "__pairs");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_setmetatable(lua, -2);
  lua_replace(lua, viewed);
}

}  // namespace muster::ai::brain

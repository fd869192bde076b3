#include "ai/brain/sandbox/binding.hpp"

#include <cstdlib>

namespace muster::ai::brain {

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

}  // namespace muster::ai::brain

#pragma once

#include <initializer_list>
#include <string_view>

#include <lua.hpp>

#include "ai/brain/sandbox/state.hpp"

// The parts of a script's world. Each sets its globals, in this order.
namespace muster::ai::brain {

void open_base(lua_State* lua);
void open_math(lua_State* lua);
void open_strings(lua_State* lua);
void open_patterns(lua_State* lua);
void open_tables(lua_State* lua);
void open_modules(lua_State* lua);
void open_fixed(lua_State* lua);
void open_f32(lua_State* lua);
void open_geometry(lua_State* lua);
void open_brain(lua_State* lua);

// Pushes what `tostring` gives, which never holds an address.
std::string_view push_as_text(lua_State* lua, int index);
// The `..` of our value types.
int join_as_text(lua_State* lua);

// Puts each function in the place of its namesake in the table on top. It can go on to that with
// `call_stock`.
void wrap_functions(lua_State* lua, std::initializer_list<luaL_Reg> wrappers);
// In the wrapper's own frame, so that errors name the script's line.
inline int call_stock(lua_State* lua) {
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}
// A wrapper for a function whose work goes with the number of its arguments and results.
int charged_by_values(lua_State* lua);
// A wrapper for a function that reads through its first argument.
int charged_by_text(lua_State* lua);
void remove_fields(lua_State* lua, std::initializer_list<const char*> names);

// Pops a table of metamethods and, from under it, one of methods.
Metatable make_value_type(lua_State* lua, const char* name);
// The bytes of a userdata of that type, or null.
const void* value_of_type(lua_State* lua, int index, const Metatable& type);
// Pops a table and makes it a global that can also be called.
void set_callable_global(lua_State* lua, const char* name, lua_CFunction call);

}  // namespace muster::ai::brain

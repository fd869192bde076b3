#pragma once

#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <lua.hpp>

// For writing functions that scripts call. Lua is built as C++, so its errors run destructors; never catch
// them with `catch (...)`.
namespace muster::ai::brain {

// Raises an error at the script's file and line.
[[noreturn]] void raise_error(lua_State* lua, std::string_view message);

template <class... Arguments>
[[noreturn]] void fail(lua_State* lua, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  raise_error(lua, fmt::format(format, std::forward<Arguments>(arguments)...));
}

// Lua cannot unwind through an exception that is not its own, so wrap whatever might throw one.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
  std::string what;
  try {
    return Function(lua);
  } catch (const std::exception& error) {
    what = error.what();
  }
  raise_error(lua, what);
}

// Sets fields of the table on top of the stack.
void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

inline void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

// Valid while the value stays on the stack.
inline std::string_view check_text(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

// Replaces the table on top of the stack by a view of it that can be indexed, measured and walked. A write
// raises `refusal`. The view follows later changes of the table, and the table's own `__index`.
void make_read_only(lua_State* lua, std::string_view refusal);

}  // namespace muster::ai::brain

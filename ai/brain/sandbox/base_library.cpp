#include <string>

#include "ai/brain/package/text.hpp"
#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/key_order.hpp"
#include "ai/brain/sandbox/libraries.hpp"

namespace muster::ai::brain {
namespace {

// Of one phase or turn.
constexpr std::size_t most_printed_lines = 256;
constexpr std::size_t most_printed_bytes = 16'384;
// Unwinding by an exception takes about as long as this many instructions.
constexpr std::int64_t caught_error_cost = 400;
constexpr std::int64_t metatable_cost = 64;

int print_line(lua_State* lua) {
  std::string line;
  for (int argument = 1, last = lua_gettop(lua); argument <= last; ++argument) {
    const std::string_view text = push_as_text(lua, argument);
    if (line.size() < most_printed_bytes) line.append(argument > 1 ? "\t" : "").append(text);
    lua_pop(lua, 1);
    charge(lua, 2);
  }
  charge_bytes(lua, line.size());

  SandboxState& state = state_of(lua);
  Run& run = state.run;
  if (!state.options.print || run.lines_printed > most_printed_lines) return 0;
  line = one_line(line, most_printed_bytes);
  run.bytes_printed += line.size();
  if (++run.lines_printed > most_printed_lines || run.bytes_printed > most_printed_bytes) {
    run.lines_printed = most_printed_lines + 1;
    line = "(the rest of what was printed in this turn is left out)";
  }
  state.options.print(state.tick, line);
  return 0;
}

int to_text(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

int ordered_pairs(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  push_ordered_walk(lua, 1);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

// The stack holds a slot for the verdict, then the function and its arguments.
int finish_protected_call(lua_State* lua, int handler) {
  const int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, handler);
  if (status < LUA_OK) halt(lua, Stop::Reason::error, "a function of the host failed");
  if (status != LUA_OK) {
    charge(lua, caught_error_cost);
    review_limits(lua);
  }
  luaL_checkstack(lua, 1, nullptr);
  lua_pushboolean(lua, status == LUA_OK ? 1 : 0);
  lua_replace(lua, 1);
  return lua_gettop(lua);
}

int protected_call(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushnil(lua);
  lua_insert(lua, 1);
  return finish_protected_call(lua, 0);
}

// After an error raised by the hook, Lua runs the handler with hooks off, where it could loop for ever.
int handle_unless_stopped(lua_State* lua) {
  if (state_of(lua).stop) return 1;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, 1);
  return 1;
}

int protected_call_with_handler(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  lua_remove(lua, 2);
  lua_pushcclosure(lua, handle_unless_stopped, 1);
  lua_insert(lua, 1);
  return finish_protected_call(lua, 1);
}

// Finalisers run with hooks off, and weak tables would show when the collector has run.
void refuse_collector_key(lua_State* lua, int key) {
  if (lua_type(lua, key) != LUA_TSTRING) return;
  const std::string_view name = check_text(lua, key);
  if (name == "__gc" || name == "__mode") fail(lua, "a brain cannot use {}", name);
}

int set_raw(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_checkany(lua, 3);
  refuse_collector_key(lua, 2);
  lua_settop(lua, 3);
  lua_rawset(lua, 1);
  return 1;
}

// A `__mode` added later would take effect, so the table gets a copy, whose own metatable refuses that key.
int set_copied_metatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) fail(lua, "cannot change a protected metatable");
  lua_settop(lua, 2);
  if (lua_istable(lua, 2)) {
    lua_newtable(lua);
    std::int64_t fields = 0;
    for (lua_pushnil(lua); lua_next(lua, 2) != 0; ++fields) {
      refuse_collector_key(lua, -2);
      lua_pushvalue(lua, -2);
      lua_insert(lua, -2);
      lua_rawset(lua, 3);
    }
    charge(lua, metatable_cost + fields);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setmetatable(lua, 3);
  }
  lua_setmetatable(lua, 1);
  lua_settop(lua, 1);
  return 1;
}

// Without an argument Lua would take the clock.
int reseed(lua_State* lua) {
  if (lua_isnone(lua, 1)) lua_pushinteger(lua, static_cast<lua_Integer>(state_of(lua).options.seed));
  luaL_checkinteger(lua, 1);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, 0);
  return 0;
}

}  // namespace

void open_base(lua_State* lua) {
  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  remove_fields(lua, {"collectgarbage", "dofile", "load", "loadfile"});
  wrap_functions(lua,
                 {{"rawequal", charged_by_text}, {"tonumber", charged_by_text}, {"warn", charged_by_values}});
  set_functions(lua, {{"next", ordered_next},
                      {"pairs", guarded<ordered_pairs>},
                      {"pcall", protected_call},
                      {"print", guarded<print_line>},
                      {"rawset", set_raw},
                      {"tostring", to_text},
                      {"xpcall", protected_call_with_handler}});

  lua_newtable(lua);
  set_functions(lua, {{"__newindex", set_raw}});
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_pushcclosure(lua, set_copied_metatable, 1);
  lua_setglobal(lua, "setmetatable");
}

void open_math(lua_State* lua) {
  luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
  // Debian builds Lua with these leftovers of 5.3.
  remove_fields(lua, {"cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh"});
  wrap_functions(lua, {{"max", charged_by_values}, {"min", charged_by_values}, {"randomseed", reseed}});
  lua_getfield(lua, -1, "randomseed");
  lua_call(lua, 0, 0);
}

}  // namespace muster::ai::brain

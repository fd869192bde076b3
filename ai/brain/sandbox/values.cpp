#include "ai/brain/sandbox/values.hpp"

#include <cmath>
#include <limits>
#include <variant>

#include "ai/brain/sandbox/binding.hpp"

namespace muster::ai::brain {

std::optional<sim::Length> to_length(lua_State* lua, int index) {
  using Raw = std::numeric_limits<std::int32_t>;
  double count = std::numeric_limits<double>::quiet_NaN();
  if (lua_type(lua, index) == LUA_TNUMBER) {
    count = lua_tonumber(lua, index) * sim::Length::per_unit;
  } else if (const auto exact = to_fixed(lua, index)) {
    count = static_cast<double>(*exact);
  }
  if (std::isnan(count) || count < Raw::min() || count > Raw::max()) return std::nullopt;
  return sim::Length{static_cast<std::int32_t>(count)};
}

sim::Length check_length(lua_State* lua, int index) {
  const auto length = to_length(lua, index);
  luaL_argcheck(lua, length.has_value(), index, "a fixed or a number between -32768 and 32768 expected");
  return *length;
}

void push_position(lua_State* lua, sim::Vec3 position) {
  lua_createtable(lua, 0, 3);
  push_length(lua, position.ground.x);
  lua_setfield(lua, -2, "x");
  push_length(lua, position.y);
  lua_setfield(lua, -2, "y");
  push_length(lua, position.ground.z);
  lua_setfield(lua, -2, "z");
}

std::optional<sim::Vec3> to_position(lua_State* lua, int index) {
  if (!lua_istable(lua, index)) return std::nullopt;
  const auto coordinate = [&](const char* name, std::optional<sim::Length> if_absent) {
    const auto length = lua_getfield(lua, index, name) == LUA_TNIL ? if_absent : to_length(lua, -1);
    lua_pop(lua, 1);
    return length;
  };
  const auto x = coordinate("x", std::nullopt);
  const auto y = coordinate("y", sim::Length{});
  const auto z = coordinate("z", std::nullopt);
  if (!x || !y || !z) return std::nullopt;
  return sim::Vec3{{*x, *z}, *y};
}

sim::Vec3 check_position(lua_State* lua, int index) {
  const auto position = to_position(lua, index);
  luaL_argcheck(lua, position.has_value(), index,
                "a position expected: a table with x and z between -32768 and 32768");
  return *position;
}

void push_option(lua_State* lua, const OptionValue& value) {
  if (const auto* toggle = std::get_if<bool>(&value)) lua_pushboolean(lua, *toggle ? 1 : 0);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) lua_pushinteger(lua, *whole);
  if (const auto* number = std::get_if<double>(&value)) lua_pushnumber(lua, *number);
  if (const auto* word = std::get_if<std::string>(&value)) push_text(lua, *word);
}

}  // namespace muster::ai::brain

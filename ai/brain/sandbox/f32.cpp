#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"
#include "ai/brain/sandbox/values.hpp"

namespace muster::ai::brain {
namespace {

bool is_lua_float(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TNUMBER && lua_isinteger(lua, index) == 0;
}

// From an f32 or an integer.
float check_single(lua_State* lua, int index) {
  if (const auto value = to_f32(lua, index)) return *value;
  if (to_fixed(lua, index))
    fail(lua, "an f32 and a fixed do not mix; convert one with :tofixed() or :tonumber()");
  if (lua_isinteger(lua, index) == 0) luaL_typeerror(lua, index, "f32 or number");
  return static_cast<float>(lua_tointeger(lua, index));
}

double check_double(lua_State* lua, int index) {
  return is_lua_float(lua, index) ? lua_tonumber(lua, index) : check_single(lua, index);
}

void push_outcome(lua_State* lua, bool value) {
  lua_pushboolean(lua, value ? 1 : 0);
}
void push_outcome(lua_State* lua, float value) {
  push_f32(lua, value);
}
void push_outcome(lua_State* lua, double value) {
  lua_pushnumber(lua, value);
}

// A Lua float on either side widens the other.
template <class Operation>
int apply_to_f32(lua_State* lua) {
  if (is_lua_float(lua, 1) || is_lua_float(lua, 2)) {
    push_outcome(lua, Operation{}(check_double(lua, 1), check_double(lua, 2)));
  } else {
    push_outcome(lua, Operation{}(check_single(lua, 1), check_single(lua, 2)));
  }
  return 1;
}

int negate_f32(lua_State* lua) {
  push_f32(lua, -check_single(lua, 1));
  return 1;
}

int equal_f32(lua_State* lua) {
  push_outcome(lua, to_f32(lua, 1) == to_f32(lua, 2));
  return 1;
}

int construct_f32(lua_State* lua) {
  lua_remove(lua, 1);
  const auto count = to_fixed(lua, 1);
  push_f32(lua, static_cast<float>(count ? static_cast<double>(*count) / sim::Length::per_unit
                                         : check_double(lua, 1)));
  return 1;
}

int f32_from_bits(lua_State* lua) {
  const lua_Integer bits = luaL_checkinteger(lua, 1);
  luaL_argcheck(lua, bits >= 0 && bits <= std::numeric_limits<std::uint32_t>::max(), 1,
                "not from 0 to 4294967295");
  push_f32(lua, std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  return 1;
}

int f32_as_bits(lua_State* lua) {
  lua_pushinteger(lua, std::bit_cast<std::uint32_t>(check_single(lua, 1)));
  return 1;
}

int f32_as_float(lua_State* lua) {
  lua_pushnumber(lua, check_single(lua, 1));
  return 1;
}

int f32_as_fixed(lua_State* lua) {
  f32_as_float(lua);
  push_fixed(lua, check_fixed(lua, -1));
  return 1;
}

int f32_as_text(lua_State* lua) {
  f32_as_float(lua);
  push_as_text(lua, -1);
  return 1;
}

int f32_is_nan(lua_State* lua) {
  push_outcome(lua, std::isnan(check_single(lua, 1)));
  return 1;
}

}  // namespace

void push_f32(lua_State* lua, float value) {
  std::memcpy(lua_newuserdatauv(lua, sizeof value, 0), &value, sizeof value);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, state_of(lua).f32.reference);
  lua_setmetatable(lua, -2);
}

std::optional<float> to_f32(lua_State* lua, int index) {
  const void* bytes = value_of_type(lua, index, state_of(lua).f32);
  if (!bytes) return std::nullopt;
  return *static_cast<const float*>(bytes);
}

void open_f32(lua_State* lua) {
  lua_newtable(lua);
  set_functions(
      lua,
      {{"bits", f32_as_bits}, {"isnan", f32_is_nan}, {"tofixed", f32_as_fixed}, {"tonumber", f32_as_float}});
  lua_newtable(lua);
  set_functions(lua, {{"__add", apply_to_f32<std::plus<>>},
                      {"__concat", join_as_text},
                      {"__div", apply_to_f32<std::divides<>>},
                      {"__eq", equal_f32},
                      {"__le", apply_to_f32<std::less_equal<>>},
                      {"__lt", apply_to_f32<std::less<>>},
                      {"__mul", apply_to_f32<std::multiplies<>>},
                      {"__sub", apply_to_f32<std::minus<>>},
                      {"__tostring", f32_as_text},
                      {"__unm", negate_f32}});
  state_of(lua).f32 = make_value_type(lua, "f32");

  lua_newtable(lua);
  set_functions(lua, {{"from_bits", f32_from_bits}});
  set_callable_global(lua, "f32", construct_f32);
}

}  // namespace muster::ai::brain

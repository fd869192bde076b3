#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <functional>
#include <string>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"
#include "ai/brain/sandbox/values.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::int64_t fixed_one = sim::Length::per_unit;

[[noreturn]] void leave_range(lua_State* lua, std::string_view what) {
  fail(lua, "fixed: {} is not between -2147483648 and 2147483648", what);
}

int push_fixed_result(lua_State* lua, std::int64_t count, std::string_view what) {
  if (count < -fixed_bound || count >= fixed_bound) leave_range(lua, what);
  push_fixed(lua, count);
  return 1;
}

// Every number in range is exact as a double, and so is its count.
std::int64_t count_of_number(lua_State* lua, double number) {
  const double count = std::trunc(number * fixed_one);
  const auto bound = static_cast<double>(fixed_bound);
  if (std::isnan(count) || count < -bound || count >= bound) leave_range(lua, "the number");
  return static_cast<std::int64_t>(count);
}

// The number that the text starts with, or 0.
std::int64_t count_of_text(lua_State* lua, std::string_view text) {
  charge_bytes(lua, text.size());
  text.remove_prefix(std::min(text.find_first_not_of(" \t+"), text.size()));
  double number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::isfinite(number) ? count_of_number(lua, number) : 0;
}

std::int64_t convert_to_fixed(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TSTRING ? count_of_text(lua, check_text(lua, index))
                                             : check_fixed(lua, index);
}

int construct_fixed(lua_State* lua) {
  lua_remove(lua, 1);
  push_fixed(lua, convert_to_fixed(lua, 1));
  return 1;
}

int parse_fixed(lua_State* lua) {
  push_fixed(lua, count_of_text(lua, check_text(lua, 1)));
  return 1;
}

int fixed_from_count(lua_State* lua) {
  return push_fixed_result(lua, luaL_checkinteger(lua, 1), "the value");
}

template <class Better>
int extreme_fixed(lua_State* lua) {
  charge(lua, 2 * std::int64_t{lua_gettop(lua)});
  std::int64_t best = convert_to_fixed(lua, 1);
  for (int index = 2; index <= lua_gettop(lua); ++index)
    best = std::min(best, convert_to_fixed(lua, index), Better{});
  push_fixed(lua, best);
  return 1;
}

int add_fixed(lua_State* lua) {
  return push_fixed_result(lua, check_fixed(lua, 1) + check_fixed(lua, 2), "the sum");
}

int subtract_fixed(lua_State* lua) {
  return push_fixed_result(lua, check_fixed(lua, 1) - check_fixed(lua, 2), "the difference");
}

int negate_fixed(lua_State* lua) {
  return push_fixed_result(lua, -check_fixed(lua, 1), "the negative");
}

int multiply_fixed(lua_State* lua) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(check_fixed(lua, 1), check_fixed(lua, 2), &product))
    leave_range(lua, "the product");
  return push_fixed_result(lua, product >> 16, "the product");
}

int divide_fixed(lua_State* lua) {
  const std::int64_t dividend = check_fixed(lua, 1);
  const std::int64_t divisor = check_fixed(lua, 2);
  if (divisor == 0) fail(lua, "fixed: division by zero");
  if (dividend == -fixed_bound && divisor == -1) leave_range(lua, "the quotient");
  return push_fixed_result(lua, dividend * fixed_one / divisor, "the quotient");
}

int equal_fixed(lua_State* lua) {
  lua_pushboolean(lua, to_fixed(lua, 1) == to_fixed(lua, 2) ? 1 : 0);
  return 1;
}

// A number of any size will do here, such as `math.huge`.
template <class Compare>
int compare_fixed(lua_State* lua) {
  const auto count = [&](int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? std::trunc(lua_tonumber(lua, index) * fixed_one)
                                               : static_cast<double>(check_fixed(lua, index));
  };
  lua_pushboolean(lua, Compare{}(count(1), count(2)) ? 1 : 0);
  return 1;
}

// Exact: a 65,536th has sixteen decimals.
int fixed_as_text(lua_State* lua) {
  constexpr std::int64_t decimals_of_a_count = 152'587'890'625;
  const std::int64_t count = check_fixed(lua, 1);
  const std::int64_t size = std::abs(count);
  std::string text = fmt::format("{}{}.{:016}", count < 0 ? "-" : "", size / fixed_one,
                                 size % fixed_one * decimals_of_a_count);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  push_text(lua, text);
  return 1;
}

int fixed_as_float(lua_State* lua) {
  lua_pushnumber(lua, static_cast<double>(check_fixed(lua, 1)) / fixed_one);
  return 1;
}

int fixed_as_count(lua_State* lua) {
  lua_pushinteger(lua, check_fixed(lua, 1));
  return 1;
}

int floor_fixed(lua_State* lua) {
  lua_pushinteger(lua, check_fixed(lua, 1) >> 16);
  return 1;
}

int ceil_fixed(lua_State* lua) {
  lua_pushinteger(lua, (check_fixed(lua, 1) + fixed_one - 1) >> 16);
  return 1;
}

int round_fixed(lua_State* lua) {
  const std::int64_t count = check_fixed(lua, 1);
  lua_pushinteger(lua, (count + (count < 0 ? -fixed_one : fixed_one) / 2) / fixed_one);
  return 1;
}

}  // namespace

void push_fixed(lua_State* lua, std::int64_t count) {
  std::memcpy(lua_newuserdatauv(lua, sizeof count, 0), &count, sizeof count);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, state_of(lua).fixed.reference);
  lua_setmetatable(lua, -2);
}

std::optional<std::int64_t> to_fixed(lua_State* lua, int index) {
  const void* bytes = value_of_type(lua, index, state_of(lua).fixed);
  if (!bytes) return std::nullopt;
  return *static_cast<const std::int64_t*>(bytes);
}

std::int64_t check_fixed(lua_State* lua, int index) {
  if (const auto count = to_fixed(lua, index)) return *count;
  if (to_f32(lua, index))
    fail(lua, "a fixed and an f32 do not mix; convert one with :tofixed() or :tonumber()");
  if (lua_type(lua, index) != LUA_TNUMBER) luaL_typeerror(lua, index, "fixed or number");
  return count_of_number(lua, lua_tonumber(lua, index));
}

void open_fixed(lua_State* lua) {
  lua_newtable(lua);
  set_functions(lua, {{"ceil", ceil_fixed},
                      {"floor", floor_fixed},
                      {"raw", fixed_as_count},
                      {"round", round_fixed},
                      {"text", guarded<fixed_as_text>},
                      {"tonumber", fixed_as_float}});
  lua_newtable(lua);
  set_functions(lua, {{"__add", add_fixed},
                      {"__concat", join_as_text},
                      {"__div", divide_fixed},
                      {"__eq", equal_fixed},
                      {"__le", compare_fixed<std::less_equal<>>},
                      {"__lt", compare_fixed<std::less<>>},
                      {"__mul", multiply_fixed},
                      {"__sub", subtract_fixed},
                      {"__tostring", guarded<fixed_as_text>},
                      {"__unm", negate_fixed}});
  state_of(lua).fixed = make_value_type(lua, "fixed");

  lua_newtable(lua);
  set_functions(lua, {{"max", extreme_fixed<std::greater<>>},
                      {"min", extreme_fixed<std::less<>>},
                      {"parse", parse_fixed},
                      {"raw", fixed_from_count}});
  set_callable_global(lua, "fixed", construct_fixed);
}

}  // namespace muster::ai::brain

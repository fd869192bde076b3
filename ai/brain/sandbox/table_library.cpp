#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"
#include "ai/brain/sandbox/state.hpp"

// Lua's own functions trust a length, which `__len` or a few sparse keys can make as large as they like.
namespace muster::ai::brain {
namespace {

constexpr std::size_t bytes_per_element = 16;

// A userdata of the host's may stand in for a list.
lua_Integer check_length_of_list(lua_State* lua) {
  if (lua_type(lua, 1) != LUA_TUSERDATA) luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer length = luaL_len(lua, 1);
  luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "invalid length");
  return length;
}

void charge_range(lua_State* lua, lua_Integer first, lua_Integer last) {
  if (last < first) return;
  const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
  const std::size_t most = state_of(lua).options.limits.memory / bytes_per_element;
  if (span >= most)
    fail(lua, "the range from {} to {} is longer than the limit of {} elements", first, last, most);
  charge(lua, static_cast<std::int64_t>(span) + 1);
}

// An element may lie behind 2,000 metatables, which no count sees, so a long range looks at the watchdog.
void push_element(lua_State* lua, lua_Integer place) {
  constexpr lua_Integer places_between_looks = 256;
  if (place % places_between_looks == 0) review_limits(lua);
  lua_geti(lua, 1, place);
}

void copy_element(lua_State* lua, lua_Integer from, lua_Integer to) {
  push_element(lua, from);
  lua_seti(lua, 1, to);
}

int insert_element(lua_State* lua) {
  const lua_Integer end = check_length_of_list(lua) + 1;
  const int arguments = lua_gettop(lua);
  if (arguments != 2 && arguments != 3) fail(lua, "wrong number of arguments to 'insert'");
  const lua_Integer place = arguments == 3 ? luaL_checkinteger(lua, 2) : end;
  luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
  charge_range(lua, place, end);
  for (lua_Integer to = end; to > place; --to) copy_element(lua, to - 1, to);
  lua_seti(lua, 1, place);
  return 0;
}

int remove_element(lua_State* lua) {
  const lua_Integer last = check_length_of_list(lua);
  lua_Integer place = luaL_optinteger(lua, 2, last);
  luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2, "position out of bounds");
  charge_range(lua, place, last);
  lua_geti(lua, 1, place);
  for (; place < last; ++place) copy_element(lua, place + 1, place);
  lua_pushnil(lua);
  lua_seti(lua, 1, place);
  return 1;
}

int move_elements(lua_State* lua) {
  const lua_Integer first = luaL_checkinteger(lua, 2);
  const lua_Integer last = luaL_checkinteger(lua, 3);
  const lua_Integer to = luaL_checkinteger(lua, 4);
  const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
  for (const int list : {1, target}) {
    if (lua_type(lua, list) != LUA_TUSERDATA) luaL_checktype(lua, list, LUA_TTABLE);
  }
  charge_range(lua, first, last);
  const lua_Integer count = last < first ? 0 : last - first + 1;
  luaL_argcheck(lua, count == 0 || to <= LUA_MAXINTEGER - count + 1, 4, "destination wrap around");
  const bool overtakes_itself = to > first && to <= last && lua_rawequal(lua, 1, target) != 0;
  for (lua_Integer step = 0; step < count; ++step) {
    const lua_Integer offset = overtakes_itself ? count - 1 - step : step;
    push_element(lua, first + offset);
    lua_seti(lua, target, to + offset);
  }
  lua_pushvalue(lua, target);
  return 1;
}

int unpack_elements(lua_State* lua) {
  const lua_Integer first = luaL_optinteger(lua, 2, 1);
  const lua_Integer last = lua_isnoneornil(lua, 3) ? luaL_len(lua, 1) : luaL_checkinteger(lua, 3);
  if (last < first) return 0;
  const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
  if (span >= LUAI_MAXSTACK || lua_checkstack(lua, static_cast<int>(span) + 1 + LUA_MINSTACK) == 0)
    fail(lua, "too many results to unpack");
  const int count = static_cast<int>(span) + 1;
  charge(lua, count);
  for (int offset = 0; offset < count; ++offset) push_element(lua, first + offset);
  return count;
}

int join_elements(lua_State* lua) {
  const lua_Integer length = check_length_of_list(lua);
  const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : check_text(lua, 2);
  const lua_Integer first = luaL_optinteger(lua, 3, 1);
  const lua_Integer last = luaL_optinteger(lua, 4, length);
  charge_range(lua, first, last);
  const std::size_t limit = state_of(lua).options.limits.string_bytes;
  std::string joined;
  for (lua_Integer place = first; place <= last; ++place) {
    push_element(lua, place);
    if (lua_isstring(lua, -1) == 0) {
      fail(lua, "invalid value ({}) at index {} in table for 'concat'", luaL_typename(lua, -1), place);
    }
    joined.append(place > first ? separator : "").append(check_text(lua, -1));
    lua_pop(lua, 1);
    if (joined.size() > limit) halt_at_long_string(lua, "table.concat");
    if (place == last) break;  // Which may be the greatest integer.
  }
  push_text(lua, joined);
  return 1;
}

// The stack holds the list, the comparison or nil, and a copy of the elements.
bool goes_before(lua_State* lua, int left, int right) {
  const bool custom = !lua_isnil(lua, 2);
  if (custom) lua_pushvalue(lua, 2);
  if (lua_rawgeti(lua, 3, left) == LUA_TSTRING) charge_bytes(lua, lua_rawlen(lua, -1));
  lua_rawgeti(lua, 3, right);
  charge(lua, 2);
  if (custom) lua_call(lua, 2, 1);
  const bool before = (custom ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT)) != 0;
  lua_settop(lua, 3);
  return before;
}

// Lua's sort takes a pivot from the clock. The standard library's may leave the range if the comparison
// contradicts itself, and need not compare alike in every build. This merge sort does neither, and is stable.
int sort_stably(lua_State* lua) {
  const lua_Integer length = check_length_of_list(lua);
  if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  charge_range(lua, 1, length);
  lua_settop(lua, 2);
  lua_createtable(lua, static_cast<int>(length), 0);
  for (lua_Integer place = 1; place <= length; ++place) {
    push_element(lua, place);
    lua_rawseti(lua, 3, place);
  }

  const auto count = static_cast<std::size_t>(length);
  std::vector<int> order(count);
  std::vector<int> merged(count);
  std::iota(order.begin(), order.end(), 1);
  for (std::size_t width = 1; width < count; width *= 2) {
    for (std::size_t start = 0; start < count; start += 2 * width) {
      const std::size_t middle = std::min(start + width, count);
      const std::size_t end = std::min(middle + width, count);
      for (std::size_t left = start, right = middle, out = start; out < end; ++out) {
        const bool take_right =
            left == middle || (right < end && goes_before(lua, order[right], order[left]));
        merged[out] = order[take_right ? right++ : left++];
      }
    }
    order.swap(merged);
  }

  for (lua_Integer place = 0; const int from : order) {
    charge(lua, 1);
    lua_rawgeti(lua, 3, from);
    lua_seti(lua, 1, ++place);
  }
  return 0;
}

}  // namespace

void open_tables(lua_State* lua) {
  luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
  // The size of Lua's stack bounds it.
  wrap_functions(lua, {{"pack", charged_by_values}});
  set_functions(lua, {{"concat", guarded<join_elements>},
                      {"move", move_elements},
                      {"unpack", unpack_elements},
                      {"insert", insert_element},
                      {"remove", remove_element},
                      {"sort", guarded<sort_stably>}});
}

}  // namespace muster::ai::brain

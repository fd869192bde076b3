#include "ai/brain/sandbox/key_order.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/state.hpp"

namespace muster::ai::brain {
namespace {

struct Key {
  enum class Kind : std::uint8_t { number, text, boolean, object };

  Kind kind = Kind::number;
  double rounded = 0;
  std::int64_t exact = 0;  // Tells apart the large integers that round alike.
  std::string_view text{};
  lua_Integer found_at = 0;

  bool operator<(const Key& other) const {
    return std::tie(kind, rounded, exact, text) <
           std::tie(other.kind, other.rounded, other.exact, other.text);
  }
  std::int64_t cost() const { return 2 + static_cast<std::int64_t>(text.size() / bytes_per_instruction); }
};

Key key_at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
      const double rounded = lua_tonumber(lua, index);
      if (lua_isinteger(lua, index) != 0) return {Key::Kind::number, rounded, lua_tointeger(lua, index)};
      return {Key::Kind::number, rounded, rounded > 0 ? LUA_MAXINTEGER : LUA_MININTEGER, "float"};
    }
    case LUA_TSTRING: return {.kind = Key::Kind::text, .text = check_text(lua, index)};
    case LUA_TBOOLEAN: return {.kind = Key::Kind::boolean, .exact = lua_toboolean(lua, index)};
    case LUA_TTABLE:
    case LUA_TUSERDATA:
      return {.kind = Key::Kind::object, .exact = static_cast<std::int64_t>(birth_number(lua, index))};
    default:
      fail(lua, "a table with a {} for a key cannot be walked in a fixed order; keep those in a list",
           luaL_typename(lua, index));
  }
}

int step_of_walk(lua_State* lua) {
  const int table = lua_upvalueindex(1);
  const int keys = lua_upvalueindex(2);
  const int visited = lua_upvalueindex(3);
  lua_Integer place = lua_tointeger(lua, visited);
  lua_settop(lua, 0);
  while (lua_rawgeti(lua, keys, ++place) != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, table) != LUA_TNIL) break;
    lua_settop(lua, 0);
  }
  const int results = lua_gettop(lua);
  lua_pushinteger(lua, place);
  lua_replace(lua, visited);
  return results;
}

}  // namespace

lua_Integer push_ordered_keys(lua_State* lua, int table) {
  luaL_checkstack(lua, 5, nullptr);
  table = lua_absindex(lua, table);
  lua_newtable(lua);
  const int found = lua_gettop(lua);
  std::vector<Key> keys;
  std::int64_t cost = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pop(lua, 1);
    Key& key = keys.emplace_back(key_at(lua, -1));
    key.found_at = std::ssize(keys);
    cost += key.cost();
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, found, key.found_at);
  }
  // By the count alone: how many comparisons the sort makes depends on the order in which Lua gave the keys.
  charge(lua, 8 + cost * static_cast<std::int64_t>(std::bit_width(keys.size())));
  if (std::ranges::is_sorted(keys, std::less{})) return std::ssize(keys);

  std::ranges::sort(keys, std::less{});
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer place = 0; const Key& key : keys) {
    lua_rawgeti(lua, found, key.found_at);
    lua_rawseti(lua, -2, ++place);
  }
  lua_replace(lua, found);
  return std::ssize(keys);
}

void push_ordered_walk(lua_State* lua, int table) {
  lua_pushvalue(lua, table);
  push_ordered_keys(lua, -1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, step_of_walk, 3);
}

int ordered_next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const auto previous = lua_isnil(lua, 2) ? std::nullopt : std::optional{key_at(lua, 2)};
  lua_pushnil(lua);
  const int least_key = lua_gettop(lua);
  std::optional<Key> least;
  std::int64_t cost = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    const Key key = key_at(lua, -1);
    cost += key.cost();
    if ((previous && !(*previous < key)) || (least && *least < key)) continue;
    least = key;
    lua_copy(lua, -1, least_key);
  }
  charge(lua, cost);
  if (!least) return 1;
  lua_pushvalue(lua, least_key);
  lua_rawget(lua, 1);
  return 2;
}

}  // namespace muster::ai::brain

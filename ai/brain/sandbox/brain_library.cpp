#include <algorithm>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "ai/brain/package/text.hpp"
#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"

namespace muster::ai::brain {
namespace {

constexpr std::size_t most_timers = 1024;
constexpr std::size_t longest_section_name = 15;

template <bool Repeats>
int start_timer(lua_State* lua) {
  const lua_Integer ticks = lua_type(lua, 1) == LUA_TNUMBER ? lua_tointeger(lua, 1) : 0;
  luaL_argcheck(lua, ticks >= 1 && ticks <= std::numeric_limits<std::int32_t>::max(), 1,
                "a whole number of ticks from 1 to 2147483647 expected");
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  SandboxState& state = state_of(lua);
  Timers& timers = state.timers;
  if (timers.by_tick.size() >= most_timers)
    fail(lua, "{} timers are waiting already, which is the limit", most_timers);
  lua_settop(lua, 2);
  const int function = luaL_ref(lua, LUA_REGISTRYINDEX);
  timers.by_tick.emplace(std::pair{state.tick + ticks, ++timers.last_id},
                         Timers::Timer{function, Repeats ? ticks : 0});
  lua_pushinteger(lua, timers.last_id);
  return 1;
}

int cancel_timer(lua_State* lua) {
  const lua_Integer id = luaL_checkinteger(lua, 1);
  auto& waiting = state_of(lua).timers.by_tick;
  charge(lua, std::ssize(waiting));
  const auto found = std::ranges::find(waiting, id, [](const auto& entry) { return entry.first.second; });
  lua_pushboolean(lua, found != waiting.end() ? 1 : 0);
  if (found != waiting.end()) {
    luaL_unref(lua, LUA_REGISTRYINDEX, found->second.function);
    waiting.erase(found);
  }
  return 1;
}

int name_section(lua_State* lua) {
  const std::string_view name = check_text(lua, 1);
  luaL_argcheck(lua, name.size() <= longest_section_name && made_of(name, letters_and_digits, "-"), 1,
                "a name of 1 to 15 letters, digits or hyphens expected");
  enter_section(lua, name);
  return 0;
}

// The places of a list of distances, nearest first; of equal ones, the later first.
int order_by_distance(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  std::vector<std::pair<lua_Integer, lua_Integer>> entries;
  for (lua_Integer place = 1; lua_rawgeti(lua, 1, place) != LUA_TNIL; ++place) {
    luaL_argcheck(lua, lua_isinteger(lua, -1) != 0, 1, "a list of integers expected");
    entries.emplace_back(lua_tointeger(lua, -1), -place);
    lua_pop(lua, 1);
  }
  charge(lua, std::ssize(entries) * static_cast<std::int64_t>(std::bit_width(entries.size())));
  std::ranges::sort(entries);
  lua_createtable(lua, static_cast<int>(entries.size()), 0);
  for (lua_Integer rank = 0; const auto& entry : entries) {
    lua_pushinteger(lua, -entry.second);
    lua_rawseti(lua, -2, ++rank);
  }
  return 1;
}

}  // namespace

void run_timers(lua_State* lua) {
  SandboxState& state = state_of(lua);
  auto& waiting = state.timers.by_tick;
  while (!waiting.empty() && waiting.begin()->first.first <= state.tick) {
    const auto [due, id] = waiting.begin()->first;
    const Timers::Timer timer = waiting.begin()->second;
    waiting.erase(waiting.begin());
    enter_section(lua, "timers");
    charge(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, timer.function);
    if (timer.period > 0) {
      // Set before the call, which may cancel it. A turn that comes late does not make up the beats it
      // missed.
      waiting.emplace(std::pair{state.tick + timer.period - (state.tick - due) % timer.period, id}, timer);
    } else {
      luaL_unref(lua, LUA_REGISTRYINDEX, timer.function);
    }
    lua_call(lua, 0, 0);
  }
}

void open_brain(lua_State* lua) {
  lua_getglobal(lua, LUA_MATHLIBNAME);
  lua_newtable(lua);
  lua_getfield(lua, -2, "random");
  lua_setfield(lua, -2, "random");
  set_functions(lua, {{"after", guarded<start_timer<false>>},
                      {"cancel", cancel_timer},
                      {"every", guarded<start_timer<true>>},
                      {"float_heap_order", guarded<order_by_distance>},
                      {"section", guarded<name_section>}});
  lua_setglobal(lua, "brain");
}

}  // namespace muster::ai::brain

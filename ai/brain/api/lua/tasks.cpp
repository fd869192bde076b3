#include "sim/doctrine/tasks.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "ai/brain/api/lua/order_call.hpp"

// `unit:task(kind [, plan [, queued]])`.
namespace muster::ai::brain {
namespace {

constexpr int plan_index = 3;

// Calls read(index) for each item of the plan's list of that name.
void read_list(lua_State* lua, const char* key, auto read) {
  const int type = lua_getfield(lua, plan_index, key);
  if (type == LUA_TNIL) return;
  if (type != LUA_TTABLE || lua_rawlen(lua, -1) > sim::max_waypoints)
    fail(lua, "task expects {} to be a list of at most {} positions", key, sim::max_waypoints);
  const int list = lua_gettop(lua);
  charge(lua, call_charge * static_cast<std::int64_t>(lua_rawlen(lua, list)));
  for (lua_Integer item = 1;
       item <= lua_Integer{sim::max_waypoints} && lua_rawgeti(lua, list, item) != LUA_TNIL; ++item) {
    read(list + 1);
    lua_settop(lua, list);
  }
  lua_settop(lua, list - 1);
}

void read_plan(lua_State* lua, OrderCall& call, sim::Task& task) {
  read_list(lua, "route", [&](int item) {
    sim::Waypoint& waypoint = task.route.emplace_back(sim::Waypoint{call.place(item)});
    if (!lua_istable(lua, item)) return;
    lua_getfield(lua, item, "battle");
    waypoint.battle = lua_toboolean(lua, -1) != 0;
    if (lua_getfield(lua, item, "height") != LUA_TNIL) waypoint.height = check_length(lua, lua_gettop(lua));
  });
  read_list(lua, "targets", [&](int item) { task.targets.push_back(call.place(item)); });
  if (lua_getfield(lua, plan_index, "subject") != LUA_TNIL) task.subject = call.target(lua_gettop(lua));
  if (lua_getfield(lua, plan_index, "start_at") != LUA_TNIL) {
    task.start_at = static_cast<sim::Tick>(
        check_whole(lua, -1, 0, std::numeric_limits<sim::Tick>::max(), "task expects start_at to be a tick"));
  }
  lua_getfield(lua, plan_index, "loop");
  task.loop = lua_toboolean(lua, -1) != 0;
}

}  // namespace

int order_task(lua_State* lua) {
  lua_settop(lua, 4);
  OrderCall call(lua, "task");
  const std::size_t kind = to_word(lua, 2, sim::task_names).value_or(0);
  if (kind == 0) fail(lua, "task expects one of {}", fmt::join(std::span(sim::task_names).subspan(1), ", "));
  sim::Task task{static_cast<sim::TaskKind>(kind)};
  if (!lua_isnil(lua, plan_index)) {
    if (!lua_istable(lua, plan_index)) fail(lua, "task expects its plan to be a table");
    read_plan(lua, call, task);
  }
  const Host& own = host(lua);
  const bool able = std::ranges::any_of(call.units(), [&](sim::UnitHandle unit) {
    return sim::can_take(own.rules(), own.rules()[own.knowledge.find(unit)->type], task.kind);
  });
  if (!able) call.refuse(Fate::by_engine);
  return call.finish(std::move(task), lua_toboolean(lua, 4) != 0);
}

}  // namespace muster::ai::brain

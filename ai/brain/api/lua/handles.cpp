#include <algorithm>
#include <array>
#include <new>

#include "ai/brain/api/lua/api.hpp"
#include "ai/brain/api/order_names.hpp"
#include "sim/lifecycle.hpp"

// Unit handles and what they read.
namespace muster::ai::brain {
namespace {

using sim::Verb;

constexpr const char* unit_metatable = "oa.brain.unit";

enum class Access : std::uint8_t { always, seen, own };

struct Reading {
  lua_State* lua;
  const UnitObject& object;
  const KnownUnit* unit;  // Null only for Access::always.

  const sim::UnitType& type() const { return host(lua).rules()[unit->type]; }
  std::span<const sim::Step> steps() const { return host(lua).now().steps_of(*unit); }
};

struct UnitField {
  const char* name;
  Access access;
  int (*read)(const Reading&);
};

int give_known_unit(lua_State* lua, sim::UnitHandle unit) {
  if (host(lua).knowledge.find(unit) == nullptr) return give_nil(lua);
  push_unit(lua, unit);
  return 1;
}

void push_order(lua_State* lua, const sim::Step& step, sim::Vec2 goal) {
  lua_createtable(lua, 0, 7);
  set(lua, "kind", order_name(step));
  give_known_unit(lua, step.subject);
  lua_setfield(lua, -2, "target");
  set(lua, "x", goal.x);
  set(lua, "y", goal == sim::Vec2{} ? sim::Length{} : host(lua).terrain.surface_at(goal));
  set(lua, "z", goal.z);
  const bool has_type = step.verb == Verb::build || step.verb == Verb::produce;
  set(lua, "parameter_1", has_type ? step.detail + 1 : 0);
  set(lua, "parameter_2", step.verb == Verb::produce ? 1 : 0);
}

int read_orders(const Reading& at) {
  const std::span<const sim::Step> steps = at.steps();
  charge_for(at.lua, steps.size() * (call_charge + steps.size() / 16));
  lua_createtable(at.lua, static_cast<int>(steps.size()), 0);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    push_order(at.lua, steps[index], host(at.lua).errands.goal_of(at.unit->handle, steps, index));
    append(at.lua);
  }
  return 1;
}

int read_alive(const Reading& at) {
  return at.unit == nullptr && !at.object.dead ? give_nil(at.lua) : give(at.lua, at.unit != nullptr);
}

int read_position(const Reading& at) {
  push_position(at.lua, {at.unit->position, at.unit->altitude});
  return 1;
}

int read_type(const Reading& at) {
  push_type(at.lua, at.unit->type);
  return 1;
}

int read_task(const Reading& at) {
  if (at.steps().empty() || at.steps()[0].task == sim::TaskKind::none) return give_nil(at.lua);
  return give(at.lua, sim::task_names[sim::index_of(at.steps()[0].task)]);
}

int unit_reaches(lua_State* lua) {
  const UnitObject* object = to_unit(lua, 1);
  if (object == nullptr) fail(lua, "reaches expects a unit: call it with a colon");
  const auto place = check_place(lua, 2);
  auto number =
      lua_isnoneornil(lua, 3) ? 1 : check_whole(lua, 3, 1, 3, "reaches expects a weapon from 1 to 3");
  charge(lua, call_charge);
  const KnownUnit* unit = look_up(lua, *object);
  if (unit == nullptr || !host(lua).knowledge.owns(*unit) || !place) return give_nil(lua);
  const sim::Rules& rules = host(lua).rules();
  const sim::Vec2 offset =
      host(lua).scenario.map.nearest_inside(place->ground, sim::max_stray) - unit->position;
  for (const sim::WeaponId weapon : rules[unit->type].weapons) {
    if (weapon != sim::WeaponId::none && --number == 0)
      return give(lua, sim::envelope_of(rules[weapon]).covers(squared(offset)));
  }
  return give(lua, false);
}

using At = const Reading&;
constexpr auto unit_fields = std::to_array<UnitField>({
    {"id", Access::always, [](At at) { return give(at.lua, at.object.id); }},
    {"slot", Access::always, [](At at) { return give(at.lua, at.object.slot); }},
    {"alive", Access::always, read_alive},

    {"owner", Access::seen, [](At at) { return give(at.lua, at.unit->seat); }},
    {"type_index", Access::seen, [](At at) { return give(at.lua, index_of(at.unit->type) + 1); }},
    {"type_name", Access::seen, [](At at) { return give(at.lua, at.type().name); }},
    {"type", Access::seen, read_type},
    {"x", Access::seen, [](At at) { return give(at.lua, at.unit->position.x); }},
    {"y", Access::seen, [](At at) { return give(at.lua, at.unit->altitude); }},
    {"z", Access::seen, [](At at) { return give(at.lua, at.unit->position.z); }},
    {"position", Access::seen, read_position},
    {"heading", Access::seen, [](At at) { return give(at.lua, at.unit->heading.raw); }},
    {"health", Access::seen, [](At at) { return give(at.lua, at.unit->health); }},
    {"health_percent", Access::seen,
     [](At at) { return give(at.lua, std::int64_t{at.unit->health} * 100 / at.type().health); }},
    {"max_health", Access::seen, [](At at) { return give(at.lua, at.type().health); }},
    {"build_remaining", Access::seen,
     [](At at) {
       return give(at.lua,
                   static_cast<float>(at.unit->work_left) / static_cast<float>(total_work(at.type())));
     }},
    {"finished", Access::seen, [](At at) { return give(at.lua, at.unit->finished()); }},
    {"building", Access::seen, [](At at) { return give(at.lua, at.type().is_structure()); }},
    {"airborne", Access::seen, [](At at) { return give(at.lua, at.unit->airborne()); }},
    {"carried", Access::seen, [](At at) { return give(at.lua, at.unit->carried()); }},

    {"armed", Access::own, [](At at) { return give(at.lua, at.type().is_armed()); }},
    {"selectable", Access::own,
     [](At at) { return give(at.lua, at.unit->finished() && !at.unit->carried()); }},
    {"live", Access::own, [](At at) { return give(at.lua, true); }},
    {"dying", Access::own, [](At at) { return give(at.lua, false); }},
    {"active", Access::own, [](At at) { return give(at.lua, at.unit->finished()); }},
    {"cloaked", Access::own, [](At at) { return give(at.lua, false); }},
    {"mobile", Access::own, [](At at) { return give(at.lua, !at.type().is_structure()); }},
    {"squad", Access::own, [](At at) { return give(at.lua, at.unit->squad); }},
    {"move_order", Access::own,
     [](At at) { return give(at.lua, move_stance_names[index_of(at.unit->move_stance)]); }},
    {"fire_order", Access::own,
     [](At at) { return give(at.lua, fire_stance_names[index_of(at.unit->fire_stance)]); }},
    {"head_order", Access::own,
     [](At at) { return at.steps().empty() ? give_nil(at.lua) : give(at.lua, order_name(at.steps()[0])); }},
    {"has_background_order", Access::own, [](At at) { return give(at.lua, false); }},
    {"orders", Access::own, read_orders},
    {"current_task", Access::own, read_task},
    {"idle", Access::own, [](At at) { return give(at.lua, at.steps().empty()); }},
    {"carrier", Access::own, [](At at) { return give_known_unit(at.lua, at.unit->host); }},
});

// Its upvalue holds the methods, and for each field its place in `unit_fields`.
int index_unit(lua_State* lua) {
  lua_settop(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNUMBER) return 1;
  const UnitField& field = unit_fields[static_cast<std::size_t>(lua_tointeger(lua, 2))];
  const auto& object = *static_cast<const UnitObject*>(lua_touserdata(lua, 1));
  const KnownUnit* unit = look_up(lua, object);
  const bool readable =
      field.access == Access::always ||
      (unit != nullptr && (field.access == Access::seen || host(lua).knowledge.owns(*unit)));
  return readable ? field.read({lua, object, unit}) : give_nil(lua);
}

int unit_as_text(lua_State* lua) {
  return give(lua, fmt::format("unit {}", to_unit(lua, 1)->id));
}

}  // namespace

void install_handles(lua_State* lua) {
  lua_newtable(lua);
  host(lua).tables.handles = luaL_ref(lua, LUA_REGISTRYINDEX);
  luaL_newmetatable(lua, unit_metatable);
  lua_newtable(lua);
  for (std::size_t index = 0; index < unit_fields.size(); ++index) set(lua, unit_fields[index].name, index);
  add_order_methods(lua);
  set_functions(lua, {{"reaches", unit_reaches}});
  lua_pushvalue(lua, -1);
  lua_pushcclosure(lua, index_unit, 1);
  lua_setfield(lua, -3, "__index");
  set_walk(lua);
  set_functions(lua, {{"__tostring", guarded<unit_as_text>},
                      {"__newindex", [](lua_State* state) -> int { fail(state, "a unit is read-only"); }}});
  set(lua, "__metatable", false);
  lua_pop(lua, 1);
}

void push_unit(lua_State* lua, sim::UnitHandle unit) {
  const Host& own = host(lua);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, own.tables.handles);
  if (lua_rawgeti(lua, -1, unit.raw) == LUA_TNIL) {
    if (const auto slot = own.knowledge.slot_of(unit)) {
      lua_pop(lua, 1);
      new (lua_newuserdatauv(lua, sizeof(UnitObject), 0))
          UnitObject{unit, own.now().omniscient ? unit.raw : *slot, *slot};
      luaL_setmetatable(lua, unit_metatable);
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, -3, unit.raw);
    }
  }
  lua_remove(lua, -2);
}

const UnitObject* to_unit(lua_State* lua, int index) {
  return static_cast<const UnitObject*>(luaL_testudata(lua, index, unit_metatable));
}

const KnownUnit* look_up(lua_State* lua, const UnitObject& unit) {
  return unit.dead ? nullptr : host(lua).knowledge.find(unit.handle, unit.slot);
}

std::optional<sim::Vec3> check_place(lua_State* lua, int index) {
  const UnitObject* object = to_unit(lua, index);
  if (object == nullptr) {
    if (is_contact(lua, index)) return place_of_contact(lua, index);
    return check_position(lua, index);
  }
  const KnownUnit* unit = look_up(lua, *object);
  return unit == nullptr ? std::nullopt : std::optional(sim::Vec3{unit->position, unit->altitude});
}

void mark_dead(lua_State* lua, sim::UnitHandle unit) {
  push_unit(lua, unit);
  if (auto* object = static_cast<UnitObject*>(lua_touserdata(lua, -1))) object->dead = true;
  lua_pop(lua, 1);
}

void forget_unit(lua_State* lua, sim::UnitHandle unit) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, host(lua).tables.handles);
  lua_pushnil(lua);
  lua_rawseti(lua, -2, unit.raw);
  lua_pop(lua, 1);
  host(lua).knowledge.forget(unit);
}

}  // namespace muster::ai::brain

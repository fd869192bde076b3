#include "ai/brain/api/lua/order_call.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace muster::ai::brain {
namespace {

// A group is a copy of its members' objects, one after the other.
constexpr const char* group_metatable = "oa.brain.group";

std::span<const UnitObject> members_of(lua_State* lua, int index) {
  return {static_cast<const UnitObject*>(lua_touserdata(lua, index)),
          lua_rawlen(lua, index) / sizeof(UnitObject)};
}

int make_group(lua_State* lua) {
  constexpr std::string_view complaint = "group expects a list of at most 10000 units";
  if (!lua_istable(lua, 1) || lua_rawlen(lua, 1) > sim::max_units_per_order) raise_error(lua, complaint);
  const std::size_t size = lua_rawlen(lua, 1);
  charge_for(lua, size);
  auto* members = static_cast<UnitObject*>(lua_newuserdatauv(lua, size * sizeof(UnitObject), 0));
  for (std::size_t index = 0; index < size; ++index) {
    lua_rawgeti(lua, 1, static_cast<lua_Integer>(index) + 1);
    const UnitObject* unit = to_unit(lua, -1);
    if (unit == nullptr) raise_error(lua, complaint);
    new (members + index) UnitObject(*unit);
    lua_pop(lua, 1);
  }
  luaL_setmetatable(lua, group_metatable);
  return 1;
}

}  // namespace

void add_group_function(lua_State* lua) {
  luaL_newmetatable(lua, group_metatable);
  lua_newtable(lua);
  add_order_methods(lua);
  lua_setfield(lua, -2, "__index");
  set_functions(lua, {{"__len", [](lua_State* state) { return give(state, members_of(state, 1).size()); }}});
  set(lua, "__metatable", false);
  lua_pop(lua, 1);
  set_functions(lua, {{"group", make_group}});
}

OrderCall::OrderCall(lua_State* lua, std::string_view method, int index) : lua_(lua), method_(method) {
  std::span<const UnitObject> members;
  if (const UnitObject* unit = to_unit(lua, index)) {
    members = {unit, 1};
  } else if (luaL_testudata(lua, index, group_metatable) != nullptr) {
    members = members_of(lua, index);
  } else {
    fail(lua, "{} expects a unit or a group{}", method, index == 1 ? ": call it with a colon" : "");
  }
  charge(lua, call_charge + std::ssize(members));
  Fate first_fault = Fate::given;
  for (const UnitObject& member : members) enlist(member, first_fault);
  if (units_.empty()) refuse(members.empty() ? Fate::dead : first_fault);

  const Host& own = host(lua);
  if (own.thoughts.orders.size() >= max_orders_in_a_turn ||
      own.units_ordered + units_.size() > max_units_ordered_in_a_turn)
    refuse(Fate::over_limit);
}

void OrderCall::enlist(const UnitObject& object, Fate& first_fault) {
  const KnownUnit* unit = look_up(lua_, object);
  if (unit != nullptr && host(lua_).knowledge.owns(*unit)) {
    units_.push_back(unit->handle);
  } else if (first_fault == Fate::given) {
    // The dead lose their names. One that is merely out of sight must not be told from one that died there.
    const bool forgotten =
        unit == nullptr && (host(lua_).now().omniscient || !host(lua_).knowledge.slot_of(object.handle));
    first_fault = object.dead || forgotten ? Fate::dead : Fate::not_own;
  }
}

void OrderCall::refuse(Fate fate) {
  if (given()) fate_ = fate;
}

sim::Vec2 OrderCall::place(int index) {
  const auto place = check_place(lua_, index);
  if (!place) refuse(Fate::not_seen);
  return place.value_or(sim::Vec3{}).ground;
}

sim::UnitHandle OrderCall::target(int index) {
  const UnitObject* object = to_unit(lua_, index);
  if (object == nullptr) fail(lua_, "{} expects a unit", method_);
  if (look_up(lua_, *object) == nullptr) refuse(object->dead ? Fate::dead : Fate::not_seen);
  return object->handle;
}

sim::UnitTypeId OrderCall::product(int index, bool in_a_factory) {
  const sim::UnitTypeId product = check_type(lua_, index, method_);
  const Host& own = host(lua_);
  const auto makes_it = [&](sim::UnitHandle unit) {
    const sim::UnitType& type = own.rules()[own.knowledge.find(unit)->type];
    return type.is_structure() == in_a_factory && std::ranges::count(type.builds, product) > 0;
  };
  if (std::ranges::none_of(units_, makes_it)) refuse(Fate::not_buildable);
  return product;
}

int OrderCall::finish(sim::Command command, bool queued) {
  Host& own = host(lua_);
  // `save` and `report` are no turns.
  if (own.shared_stream == nullptr) refuse(Fate::by_engine);
  own.count(fate_);
  if (given()) {
    own.units_ordered += units_.size();
    own.thoughts.orders.push_back({own.seating.seat, units_, std::move(command), queued});
  }
  return give(lua_, given());
}

}  // namespace muster::ai::brain

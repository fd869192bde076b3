#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "ai/brain/api/host.hpp"
#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/sandbox.hpp"
#include "ai/brain/sandbox/values.hpp"

// What the files of the script's API have in common.
namespace muster::ai::brain {

// In instructions, for a call that does some geometry or gives an order.
inline constexpr std::int64_t call_charge = 16;

inline Host& host(lua_State* lua) {
  return host_of<Host>(lua);
}
inline void charge_for(lua_State* lua, std::size_t items) {
  charge(lua, static_cast<std::int64_t>(items) + 1);
}

// Makes the globals `game`, `me`, `units`, `weapons` and `features`, and fills in `brain`.
void install_api(lua_State* lua);

// Values.

template <class Value>
void push(lua_State* lua, const Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    lua_pushboolean(lua, value ? 1 : 0);
  } else if constexpr (std::is_same_v<Value, float>) {
    push_f32(lua, value);
  } else if constexpr (std::is_same_v<Value, sim::Length>) {
    push_length(lua, value);
  } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    lua_pushinteger(lua, static_cast<lua_Integer>(value));
  } else {
    push_text(lua, value);
  }
}
// For a function's last line.
int give(lua_State* lua, const auto&... values) {
  (push(lua, values), ...);
  return sizeof...(values);
}
inline int give_nil(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}
// Of the table on top of the stack.
void set(lua_State* lua, const char* key, const auto& value) {
  push(lua, value);
  lua_setfield(lua, -2, key);
}
// Pops a value, and puts it at the end of the list below it.
inline void append(lua_State* lua) {
  lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
}
// Of Resources' steps. It rounds towards zero, so that the whole part is exact.
float in_resource_units(std::int64_t steps);
// As set(), but with an integer if the length is whole.
void set_world_units(lua_State* lua, const char* key, sim::Length length);
// The index of the word among those, or nothing for any other value.
std::optional<std::size_t> to_word(lua_State* lua, int index, std::span<const std::string_view> words);
// Raises `complaint` for anything else.
std::int64_t check_whole(lua_State* lua, int index, std::int64_t least, std::int64_t most,
                         std::string_view complaint);
// The format lets a structure face four ways. Frontline checks the argument and makes no use of it.
void check_facing(lua_State* lua, int index, std::string_view function);
// Pops a function and a list, and calls the one for each item of the other.
void call_for_each(lua_State* lua);

// Pops a table, and gives the metatable below it a `__pairs` that reads each of that table's keys.
void set_walk(lua_State* lua);

// A field that is worked out whenever it is read.
struct Getter {
  const char* name;
  lua_CFunction get;
};
// Replaces the table on top of the stack by a read-only object that has its entries and those fields.
void make_object(lua_State* lua, std::string_view name, std::span<const Getter> getters);

// Type records.

void install_records(lua_State* lua);
void push_type(lua_State* lua, sim::UnitTypeId type);
// From a record, a name or an index.
std::optional<sim::UnitTypeId> to_type(lua_State* lua, int index);
sim::UnitTypeId check_type(lua_State* lua, int index, std::string_view function);
// Of text at that index.
std::string in_lower_case(lua_State* lua, int index);

// Units and contacts.

struct UnitObject {
  sim::UnitHandle handle;
  std::uint32_t id = 0;
  std::uint32_t slot = 0;
  bool dead = false;  // As far as the seat knows.
};

void install_handles(lua_State* lua);
// Nil for a unit that the brain has not met.
void push_unit(lua_State* lua, sim::UnitHandle unit);
const UnitObject* to_unit(lua_State* lua, int index);
// Null unless the seat knows of it now.
const KnownUnit* look_up(lua_State* lua, const UnitObject& unit);
// Of a position, a unit or a contact. Nothing for one that the seat has lost.
std::optional<sim::Vec3> check_place(lua_State* lua, int index);
void mark_dead(lua_State* lua, sim::UnitHandle unit);
void forget_unit(lua_State* lua, sim::UnitHandle unit);

// A list of the units that pass the test, in order of slot.
int give_units(lua_State* lua, auto wanted) {
  const Picture& now = host(lua).now();
  charge_for(lua, now.units.size());
  lua_createtable(lua, static_cast<int>(std::ranges::count_if(now.units, wanted)), 0);
  for (lua_Integer count = 0; const KnownUnit& unit : now.units) {
    if (!wanted(unit)) continue;
    push_unit(lua, unit.handle);
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

void install_contacts(lua_State* lua);
void push_contact(lua_State* lua, sim::UnitHandle unit);
bool is_contact(lua_State* lua, int index);
// Nothing once it has left the radar.
std::optional<sim::Vec3> place_of_contact(lua_State* lua, int index);
void update_contacts(lua_State* lua);
void forget_lost_contacts(lua_State* lua);

// The rest. Each `add_` sets fields of the table on top of the stack.

void add_order_methods(lua_State* lua);
void add_group_function(lua_State* lua);
int assign_to_squad(lua_State* lua);
void add_brain_functions(lua_State* lua);
void add_sight(lua_State* lua);
int give_seen_enemies(lua_State* lua);
int give_contacts(lua_State* lua);
void push_game(lua_State* lua);
void push_map(lua_State* lua);
void push_profile(lua_State* lua);
void push_me(lua_State* lua);
KnownGround& ground_of(lua_State* lua);

}  // namespace muster::ai::brain

#include <algorithm>
#include <array>
#include <string>

#include "ai/brain/api/lua/api.hpp"

// `units`, `weapons` and `features`: the ruleset, under the keys that the format uses.
namespace muster::ai::brain {
namespace {

using sim::Mobility;

// For each record, a table of its `index` and its `keys`.
constexpr const char* record_notes = "muster.record_notes";

// Builds one record on top of the stack, and remembers the order of its keys.
class RecordWriter {
 public:
  RecordWriter(lua_State* lua, std::size_t index) : lua_(lua) {
    lua_createtable(lua, 0, 2);
    set(lua, "index", index);
    lua_newtable(lua);
    lua_createtable(lua, 0, 48);
  }

  void add(const char* key, const auto& value) {
    push(lua_, value);
    add_pushed(key);
  }
  void add_pushed(const char* key) {
    lua_setfield(lua_, -2, key);
    push(lua_, key);
    lua_rawseti(lua_, -3, ++keys_);
  }

  // Leaves the record alone on the stack.
  void finish(int metatable) {
    lua_pushvalue(lua_, metatable);
    lua_setmetatable(lua_, -2);
    make_read_only(lua_, "a record cannot be assigned");
    lua_insert(lua_, -3);
    lua_setfield(lua_, -2, "keys");
    lua_getfield(lua_, LUA_REGISTRYINDEX, record_notes);
    lua_pushvalue(lua_, -3);
    lua_pushvalue(lua_, -3);
    lua_rawset(lua_, -3);
    lua_pop(lua_, 2);
  }

 private:
  lua_State* lua_;
  lua_Integer keys_ = 0;
};

float a_second(std::int64_t a_tick) {
  return in_resource_units(a_tick * sim::ticks_per_second);
}

void write_abilities(RecordWriter& record, const sim::UnitType& type) {
  constexpr std::array mobility_names{"structure", "ground", "ship", "train", "plane", "helicopter"};
  const bool moves = type.speed > sim::Length{};
  record.add("commander", type.commander);
  record.add("builder", type.build_power > 0);
  record.add("bmcode", type.is_structure() ? 0 : 1);
  record.add("canmove", moves);
  record.add("canpatrol", moves);
  record.add("canguard", moves);
  record.add("canattack", type.is_armed());
  record.add("canfly", type.is_aircraft());
  record.add("cancapture", type.captures);
  record.add("canreclamate", type.is_builder());
  record.add("canload", type.passengers > 0);
  record.add("isairbase", type.berths > 0);
  record.add("transportcapacity", type.passengers);
  record.add("mobility", mobility_names[sim::index_of(type.mobility)]);
  if (type.mobility == Mobility::ground || type.mobility == Mobility::ship)
    record.add("movementclass", mobility_names[sim::index_of(type.mobility)]);
  record.add("added_by_mod", type.added_by_mod);
}

void write_economy(RecordWriter& record, const sim::UnitType& type) {
  record.add("buildcostmetal", in_resource_units(type.cost.metal));
  record.add("buildcostenergy", in_resource_units(type.cost.energy));
  record.add("buildtime", type.build_time);
  record.add("workertime", type.build_power);
  record.add("builddistance", type.build_range.whole_units());
  const bool converts = !type.on_metal_spot && type.energy_use > 0;
  const float metal = a_second(type.production.metal);
  record.add("extractsmetal", type.on_metal_spot ? metal : 0.0F);
  record.add("makesmetal", converts ? metal : 0.0F);
  record.add("metalmake", type.on_metal_spot || converts ? 0.0F : metal);
  record.add("on_metal_spot", type.on_metal_spot);
  record.add("energymake", a_second(type.production.energy));
  record.add("energyuse", a_second(type.energy_use));
  record.add("metalstorage", in_resource_units(type.storage.metal));
  record.add("energystorage", in_resource_units(type.storage.energy));
}

void write_type(lua_State* lua, RecordWriter& record, const sim::Rules& rules, const sim::UnitType& type) {
  record.add("unitname", type.name);
  record.add("name", type.title);
  lua_newtable(lua);
  for (const std::string& word : type.categories) {
    push(lua, word);
    append(lua);
  }
  record.add_pushed("category");
  write_abilities(record, type);
  const bool afloat = type.floats || type.mobility == Mobility::ship;
  record.add("minwaterdepth", afloat ? std::max(rules.ship_depth.whole_units(), 1) : 0);
  const std::int32_t hull = (type.radius.raw * 2 + sim::cell_size.raw - 1) / sim::cell_size.raw;
  record.add("footprintx", type.is_structure() ? type.footprint : hull);
  record.add("footprintz", type.is_structure() ? type.footprint : hull);
  record.add("maxdamage", type.health);
  record.add("maxvelocity", type.speed);
  record.add("turnrate", type.turn_rate.raw);
  record.add("cruisealt", type.cruise_height.whole_units());
  record.add("sightdistance", type.sight.whole_units());
  record.add("radardistance",
             type.radar.patches * sim::sector_size.whole_units() / sim::radar_patches_per_sector);
  write_economy(record, type);
  constexpr std::array<const char*, sim::slot_count> weapon_keys{"weapon1", "weapon2", "weapon3", "weapon4",
                                                                 "weapon5"};
  const auto* key = weapon_keys.begin();
  for (const sim::WeaponId weapon : type.weapons) {
    if (weapon != sim::WeaponId::none) record.add(*key++, rules[weapon].name);
  }
}

void write_weapon(RecordWriter& record, const sim::Weapon& weapon, std::size_t id) {
  record.add("id", id);
  record.add("name", weapon.name);
  record.add("range", weapon.range.whole_units());
  record.add("minrange", weapon.min_range.whole_units());
  record.add("reloadtime", weapon.fire_interval);
  record.add("burst", weapon.burst);
  record.add("burstpause", weapon.burst_pause);
  record.add("areaofeffect", (weapon.splash * 2).whole_units());
  record.add("weaponvelocity", weapon.round_speed);
  record.add("ballistic", weapon.kind == sim::RoundKind::ballistic || weapon.kind == sim::RoundKind::shell);
  record.add("dropped", weapon.kind == sim::RoundKind::bomb);
  record.add("guidance", weapon.guidance != sim::Guidance::none);
  record.add("toairweapon", !weapon.hits_ground);
  record.add("hits_air", weapon.hits_air);
  record.add("hits_ground", weapon.hits_ground);
  record.add("ammunition", weapon.ammunition);
}

void push_note(lua_State* lua, const char* what) {
  lua_getfield(lua, LUA_REGISTRYINDEX, record_notes);
  lua_pushvalue(lua, 1);
  if (lua_rawget(lua, -2) == LUA_TNIL) fail(lua, "expected a record: call its methods with a colon");
  lua_getfield(lua, -1, what);
}

int record_get(lua_State* lua) {
  push_note(lua, "index");
  push(lua, in_lower_case(lua, 2));
  lua_gettable(lua, 1);
  return lua_isfunction(lua, -1) ? give_nil(lua) : 1;
}

int record_fixed(lua_State* lua) {
  record_get(lua);
  if (const auto real = to_f32(lua, -1)) lua_pushnumber(lua, *real);
  if (lua_isboolean(lua, -1)) push(lua, lua_toboolean(lua, -1));
  if (lua_type(lua, -1) != LUA_TNUMBER && !to_fixed(lua, -1)) return give_nil(lua);
  push_fixed(lua, check_fixed(lua, lua_gettop(lua)));
  return 1;
}

int record_keys(lua_State* lua) {
  push_note(lua, "keys");
  charge_for(lua, lua_rawlen(lua, -1));
  lua_newtable(lua);
  for (lua_Integer key = 1; lua_rawgeti(lua, -2, key) != LUA_TNIL; ++key) append(lua);
  lua_pop(lua, 1);
  return 1;
}

int record_index(lua_State* lua) {
  push_note(lua, "index");
  return 1;
}

// Every type takes the same.
int weapon_damage(lua_State* lua) {
  lua_settop(lua, 2);
  if (to_type(lua, 1)) fail(lua, "damage expects a weapon");
  if (!lua_isnil(lua, 2)) check_type(lua, 2, "damage");
  push_note(lua, "index");
  return give(lua, host(lua).rules().weapons[static_cast<std::size_t>(lua_tointeger(lua, -1))].damage);
}

// Its upvalues are the records and the index of the next.
int next_record(lua_State* lua) {
  const lua_Integer index = lua_tointeger(lua, lua_upvalueindex(2));
  push(lua, index + 1);
  lua_replace(lua, lua_upvalueindex(2));
  lua_rawgeti(lua, lua_upvalueindex(1), index);
  return 1;
}

// `units:each(fn)`, or `for record in units:each()`. Its upvalues are the records and the first index.
int each_record(lua_State* lua) {
  lua_settop(lua, 2);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, lua_upvalueindex(2));
  if (!lua_isfunction(lua, 2)) {
    lua_pushcclosure(lua, next_record, 2);
    return 1;
  }
  charge_for(lua, lua_rawlen(lua, 3));
  for (lua_Integer index = lua_tointeger(lua, 4); lua_rawgeti(lua, 3, index) != LUA_TNIL; ++index) {
    lua_pushvalue(lua, 2);
    lua_insert(lua, -2);
    lua_call(lua, 1, 0);
  }
  return 0;
}

// Its upvalue holds the records by name.
int record_by_name(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return give_nil(lua);
  push(lua, in_lower_case(lua, 2));
  lua_rawget(lua, lua_upvalueindex(1));
  return 1;
}

// `write` fills in the record of one item.
void install_collection(lua_State* lua, const char* global, const auto& items, std::size_t first,
                        auto write) {
  lua_newtable(lua);
  lua_newtable(lua);
  set_functions(lua, {{"get", guarded<record_get>},
                      {"fixed", guarded<record_fixed>},
                      {"keys", record_keys},
                      {"index", record_index},
                      {"damage", guarded<weapon_damage>}});
  lua_setfield(lua, -2, "__index");
  const int metatable = lua_gettop(lua);
  const int records = metatable + 1;
  const int by_name = metatable + 2;
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushvalue(lua, records);
  push(lua, first);
  lua_pushcclosure(lua, each_record, 2);
  lua_setfield(lua, by_name, "each");
  for (std::size_t id = 0; id < items.size(); ++id) {
    RecordWriter record(lua, first + id);
    write(record, id);
    record.finish(metatable);
    push(lua, items[id].name);
    push(lua, in_lower_case(lua, -1));
    lua_pushvalue(lua, -3);
    lua_rawset(lua, by_name);
    lua_pop(lua, 1);
    lua_rawseti(lua, records, static_cast<lua_Integer>(first) + static_cast<lua_Integer>(id));
  }
  lua_pushcclosure(lua, guarded<record_by_name>, 1);
  lua_newtable(lua);
  lua_insert(lua, -2);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, records);
  make_read_only(lua, "a collection cannot be assigned");
  lua_setglobal(lua, global);
  lua_pop(lua, 1);
}

}  // namespace

void install_records(lua_State* lua) {
  const sim::Rules& rules = host(lua).rules();
  lua_newtable(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, record_notes);
  install_collection(lua, "units", rules.unit_types, 1, [&](RecordWriter& record, std::size_t id) {
    write_type(lua, record, rules, rules.unit_types[id]);
  });
  install_collection(lua, "weapons", rules.weapons, 0, [&](RecordWriter& record, std::size_t id) {
    write_weapon(record, rules.weapons[id], id);
  });
  install_collection(lua, "features", std::span<const sim::Weapon>{}, 1, [](RecordWriter&, std::size_t) {});

  lua_getglobal(lua, "units");
  lua_newtable(lua);
  for (lua_Integer index = 1; index <= std::ssize(rules.unit_types); ++index) {
    lua_geti(lua, -2, index);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, index);
    push(lua, index);
    lua_rawset(lua, -3);
    set(lua, rules.unit_types[static_cast<std::size_t>(index - 1)].name.c_str(), index);
  }
  host(lua).tables.types = luaL_ref(lua, LUA_REGISTRYINDEX);
  lua_pop(lua, 1);
}

void push_type(lua_State* lua, sim::UnitTypeId type) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, host(lua).tables.types);
  lua_rawgeti(lua, -1, static_cast<lua_Integer>(type) + 1);
  lua_remove(lua, -2);
}

std::optional<sim::UnitTypeId> to_type(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  lua_Integer number = 0;
  if (lua_type(lua, index) == LUA_TNUMBER) {
    number = lua_tointeger(lua, index);
  } else if (!lua_isnoneornil(lua, index)) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, host(lua).tables.types);
    if (lua_type(lua, index) == LUA_TSTRING) {
      push(lua, in_lower_case(lua, index));
    } else {
      lua_pushvalue(lua, index);
    }
    lua_rawget(lua, -2);
    number = lua_tointeger(lua, -1);
    lua_pop(lua, 2);
  }
  if (number < 1 || number > std::ssize(host(lua).rules().unit_types)) return std::nullopt;
  return static_cast<sim::UnitTypeId>(number - 1);
}

sim::UnitTypeId check_type(lua_State* lua, int index, std::string_view function) {
  if (const auto type = to_type(lua, index)) return *type;
  if (lua_isstring(lua, index) != 0)
    fail(lua, "{}: unknown unit type {}", function, check_text(lua, index).substr(0, 64));
  fail(lua, "{} expects a unit type: a record, a name or an index", function);
}

}  // namespace muster::ai::brain

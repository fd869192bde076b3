#include "ai/brain/api/lua/api.hpp"

// The part of `me` that tells what the seat sees.
namespace muster::ai::brain {
namespace {

bool is_seen_enemy(const Knowledge& knowledge, const KnownUnit& unit) {
  return knowledge.is_enemy(unit.seat) && knowledge.sees(knowledge.now(), unit);
}

sim::Vec2 check_point(lua_State* lua) {
  return {check_length(lua, 2), check_length(lua, 3)};
}

int me_sees(lua_State* lua) {
  return give(lua, host(lua).knowledge.sees(check_point(lua)));
}

int me_sees_unit(lua_State* lua) {
  const UnitObject* object = to_unit(lua, 2);
  if (object == nullptr) fail(lua, "sees_unit expects a unit");
  const KnownUnit* unit = look_up(lua, *object);
  return give(lua, unit != nullptr && host(lua).knowledge.sees(host(lua).now(), *unit));
}

// A grid's functions take a dot or a colon.
int first_coordinate(lua_State* lua) {
  return lua_istable(lua, 1) ? 2 : 1;
}

template <bool (Knowledge::*Test)(sim::Vec2) const>
int grid_at(lua_State* lua) {
  const Knowledge& knowledge = host(lua).knowledge;
  const lua_Integer x = luaL_checkinteger(lua, first_coordinate(lua));
  const lua_Integer z = luaL_checkinteger(lua, first_coordinate(lua) + 1);
  const sim::Cell size = knowledge.sight_cells();
  return give(lua, x >= 0 && z >= 0 && x < size.x && z < size.z &&
                       (knowledge.*Test)({sim::sight_cell_size * static_cast<std::int32_t>(x),
                                          sim::sight_cell_size * static_cast<std::int32_t>(z)}));
}

int grid_cell_of(lua_State* lua) {
  const int first = first_coordinate(lua);
  const sim::Cell cell = sim::sight_cell_at({check_length(lua, first), check_length(lua, first + 1)});
  return give(lua, cell.x, cell.z);
}

void set_grid(lua_State* lua, const char* name, lua_CFunction at) {
  lua_newtable(lua);
  set(lua, "width", host(lua).knowledge.sight_cells().x);
  set(lua, "height", host(lua).knowledge.sight_cells().z);
  set(lua, "cell_size", sim::sight_cell_size.whole_units());
  set_functions(lua, {{"at", at}, {"cell_of", grid_cell_of}});
  make_object(lua, "a grid", {});
  lua_setfield(lua, -2, name);
}

int me_nearest_enemy(lua_State* lua) {
  const Host& own = host(lua);
  const sim::Vec2 from = own.scenario.map.nearest_inside(check_point(lua), sim::max_stray);
  charge_for(lua, own.now().units.size());
  const KnownUnit* nearest = nullptr;
  for (const KnownUnit& unit : own.now().units) {
    if (!own.knowledge.is_enemy(unit.seat) || unit.carried()) continue;
    if (nearest == nullptr || squared(unit.position - from) < squared(nearest->position - from))
      nearest = &unit;
  }
  push_unit(lua, nearest != nullptr ? nearest->handle : sim::UnitHandle{});
  return 1;
}

int me_seen_raw(lua_State* lua) {
  const Host& own = host(lua);
  charge_for(lua, own.now().units.size() * 4);
  lua_newtable(lua);
  for (const KnownUnit& unit : own.now().units) {
    if (!is_seen_enemy(own.knowledge, unit)) continue;
    push_position(lua, {unit.position, unit.altitude});
    set(lua, "slot", unit.slot);
    set(lua, "type_index", index_of(unit.type) + 1);
    append(lua);
  }
  return 1;
}

}  // namespace

int give_seen_enemies(lua_State* lua) {
  const Knowledge& knowledge = host(lua).knowledge;
  return give_units(lua, [&](const KnownUnit& unit) { return is_seen_enemy(knowledge, unit); });
}

int give_contacts(lua_State* lua) {
  const std::vector<Blip>& blips = host(lua).now().blips;
  charge_for(lua, blips.size());
  lua_newtable(lua);
  for (const Blip& blip : blips) {
    push_contact(lua, blip.handle);
    append(lua);
  }
  return 1;
}

void add_sight(lua_State* lua) {
  set_grid(lua, "sight", grid_at<&Knowledge::sees>);
  set_grid(lua, "explored", grid_at<&Knowledge::has_explored>);
  set_functions(lua, {{"sees", me_sees}, {"sees_unit", me_sees_unit}});
  if (host(lua).full_awareness())
    set_functions(lua, {{"nearest_enemy", me_nearest_enemy}, {"seen_raw", me_seen_raw}});
}

}  // namespace muster::ai::brain

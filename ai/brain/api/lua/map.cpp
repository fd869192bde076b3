#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <tuple>
#include <vector>

#include "ai/brain/api/lua/api.hpp"
#include "ai/brain/api/route.hpp"

// `game.map`.
namespace muster::ai::brain {
namespace {

using sim::Cell;
using sim::Mobility;
using sim::Vec2;

// A class's handle is its Mobility's number.
constexpr std::array<std::string_view, 2> class_names{"ground", "ship"};
constexpr std::int32_t metal_of_a_spot = 255;
constexpr std::int32_t passable_and_clear = 3;

const sim::Map& map_of(lua_State* lua) {
  return host(lua).scenario.map;
}

// From the arguments at that index and the next. Nothing off the map.
std::optional<Cell> check_cell(lua_State* lua, int index) {
  const lua_Integer x = luaL_checkinteger(lua, index);
  const lua_Integer z = luaL_checkinteger(lua, index + 1);
  const Cell size = host(lua).terrain.size();
  if (x < 0 || z < 0 || x >= size.x || z >= size.z) return std::nullopt;
  return Cell{static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)};
}

bool has_class(Mobility mobility) {
  return mobility == Mobility::ground || mobility == Mobility::ship;
}

[[noreturn]] void refuse_class(lua_State* lua, int index) {
  std::string_view name = luaL_typename(lua, index);
  if (lua_isstring(lua, index) != 0) {
    name = check_text(lua, index);
  } else if (const auto type = to_type(lua, index)) {
    name = host(lua).rules()[*type].name;
  }
  fail(lua, "unknown movement class: {}", name.substr(0, 64));
}

// From a class's name or handle, or a type's record or name.
Mobility check_mobility(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TNUMBER) {
    const lua_Integer handle = lua_tointeger(lua, index);
    if (handle < 1 || handle > std::ssize(class_names)) refuse_class(lua, index);
    return static_cast<Mobility>(handle);
  }
  if (lua_type(lua, index) == LUA_TSTRING) {
    const auto* const name = std::ranges::find(class_names, in_lower_case(lua, index));
    if (name != class_names.end()) return static_cast<Mobility>(name - class_names.begin() + 1);
  }
  const auto type = to_type(lua, index);
  if (!type) refuse_class(lua, index);
  return host(lua).rules()[*type].mobility;
}

Mobility check_class(lua_State* lua, int index) {
  const Mobility mobility = check_mobility(lua, index);
  if (!has_class(mobility)) refuse_class(lua, index);
  return mobility;
}

int map_height(lua_State* lua) {
  const sim::Terrain& terrain = host(lua).terrain;
  if (lua_isnoneornil(lua, 2)) return give(lua, terrain.size().z);
  const auto cell = check_cell(lua, 2);
  return cell ? give(lua, terrain.height_at(corner_of(*cell)).whole_units()) : give_nil(lua);
}

int map_heights(lua_State* lua) {
  const auto cell = check_cell(lua, 2);
  if (!cell) return give_nil(lua);
  const auto at = [&](Cell corner) {
    return host(lua).terrain.height_at(corner_of(*cell + corner)).whole_units();
  };
  const auto [low, high] = std::minmax({at({0, 0}), at({1, 0}), at({0, 1}), at({1, 1})});
  return give(lua, low, high);
}

int map_ground(lua_State* lua) {
  const Vec2 place{check_length(lua, 2), check_length(lua, 3)};
  return give(lua, map_of(lua).contains(place) ? host(lua).terrain.height_at(place).whole_units() : -1);
}

bool has_metal(lua_State* lua) {
  const auto cell = check_cell(lua, 2);
  charge_for(lua, map_of(lua).metal_spots.size() / 16);
  return cell && std::ranges::count(map_of(lua).metal_spots, *cell, sim::cell_at) > 0;
}

void push_landmark(lua_State* lua, std::size_t index, Vec2 place) {
  lua_createtable(lua, 0, 5);
  set(lua, "index", index + 1);
  set_world_units(lua, "x", place.x);
  set_world_units(lua, "z", place.z);
  set(lua, "cx", sim::cell_at(place).x);
  set(lua, "cz", sim::cell_at(place).z);
}

int map_metal_spots(lua_State* lua) {
  const std::vector<Vec2>& spots = map_of(lua).metal_spots;
  charge_for(lua, spots.size() * call_charge);
  std::vector<std::size_t> in_scan_order(spots.size());
  std::iota(in_scan_order.begin(), in_scan_order.end(), 0);
  std::ranges::sort(in_scan_order, {}, [&](std::size_t index) {
    return std::tuple(sim::cell_at(spots[index]).z, sim::cell_at(spots[index]).x, index);
  });
  lua_newtable(lua);
  for (const std::size_t index : in_scan_order) {
    push_landmark(lua, index, spots[index]);
    append(lua);
  }
  return 1;
}

int map_starts(lua_State* lua) {
  const std::vector<sim::Start>& starts = map_of(lua).starts;
  charge_for(lua, starts.size());
  lua_newtable(lua);
  for (std::size_t index = 0; index < starts.size(); ++index) {
    push_landmark(lua, index, starts[index].position);
    append(lua);
  }
  return 1;
}

int map_wrecks(lua_State* lua) {
  const Host& own = host(lua);
  charge_for(lua, own.now().wrecks.size() * 4);
  lua_newtable(lua);
  for (const KnownWreck& wreck : own.now().wrecks) {
    lua_createtable(lua, 0, 4);
    set(lua, "name", own.rules()[wreck.type].name);
    set(lua, "x", wreck.position.x);
    set(lua, "z", wreck.position.z);
    set(lua, "metal", in_resource_units(wreck.metal));
    append(lua);
  }
  return 1;
}

int map_classes(lua_State* lua) {
  lua_newtable(lua);
  for (std::size_t index = 0; index < class_names.size(); ++index) {
    lua_createtable(lua, 0, 4);
    set(lua, "name", class_names[index]);
    set(lua, "handle", index + 1);
    set(lua, "footprint_x", 1);
    set(lua, "footprint_z", 1);
    append(lua);
  }
  return 1;
}

int map_passable(lua_State* lua) {
  const Mobility mobility = check_class(lua, 2);
  const auto cell = check_cell(lua, 3);
  return give(lua, cell && ground_of(lua).regions(mobility).open(*cell) ? passable_and_clear : 0);
}

int map_anchor(lua_State* lua) {
  check_class(lua, 2);
  const auto place = check_place(lua, 3);
  return place ? give(lua, sim::cell_at(place->ground).x, sim::cell_at(place->ground).z) : give_nil(lua);
}

int map_reachable(lua_State* lua) {
  const auto from = check_place(lua, 2);
  const auto to = check_place(lua, 3);
  charge(lua, call_charge);
  if (!from || !to) return give_nil(lua);
  const Mobility mobility = check_mobility(lua, 4);
  if (!has_class(mobility)) return give(lua, mobility != Mobility::train);
  return give(lua, ground_of(lua).reachable(mobility, from->ground, to->ground));
}

void append_point(lua_State* lua, Vec2 place) {
  lua_createtable(lua, 0, 2);
  set_world_units(lua, "x", place.x);
  set_world_units(lua, "z", place.z);
  append(lua);
}

void push_turning_points(lua_State* lua, Vec2 from, Vec2 to, const std::vector<Cell>& cells) {
  lua_newtable(lua);
  append_point(lua, from);
  for (std::size_t index = 1; index + 1 < cells.size(); ++index) {
    if (cells[index - 1] + cells[index + 1] != cells[index] + cells[index])
      append_point(lua, centre_of(cells[index]));
  }
  append_point(lua, to);
}

int map_route(lua_State* lua) {
  lua_settop(lua, 5);
  const auto from = check_place(lua, 2);
  const auto to = check_place(lua, 3);
  charge(lua, call_charge);
  if (!from || !to || !map_of(lua).contains(from->ground) || !map_of(lua).contains(to->ground))
    return give_nil(lua);
  const Mobility mobility = check_mobility(lua, 4);
  Route route{{}, length(to->ground - from->ground).whole_units()};
  if (has_class(mobility)) {
    KnownGround& ground = ground_of(lua);
    if (!ground.reachable(mobility, from->ground, to->ground)) return give_nil(lua);
    const Cell size = host(lua).terrain.size();
    route = find_route(ground.regions(mobility), size, ground.beside(mobility, from->ground),
                       ground.beside(mobility, to->ground));
    charge(lua, route.cells_searched * 4 + size.x * size.z / 1024);
  }
  const bool with_points =
      lua_istable(lua, 5) && (lua_getfield(lua, 5, "points"), lua_toboolean(lua, -1) != 0);
  lua_createtable(lua, 0, 3);
  set(lua, "length", route.length);
  set(lua, "cells", route.cells.size());
  if (with_points) {
    push_turning_points(lua, from->ground, to->ground, route.cells);
    lua_setfield(lua, -2, "points");
  }
  return 1;
}

int give_empty_list(lua_State* lua) {
  lua_newtable(lua);
  return 1;
}

}  // namespace

void push_map(lua_State* lua) {
  const Host& own = host(lua);
  lua_newtable(lua);
  set(lua, "name", own.seating.map_name);
  set(lua, "width", own.terrain.size().x);
  set(lua, "world_width", own.scenario.map.size.x.whole_units());
  set(lua, "world_height", own.scenario.map.size.z.whole_units());
  set(lua, "sea_level", 0);
  set(lua, "tide", 0.0F);
  set(lua, "wind_min", 0);
  set(lua, "wind_max", 0);
  set(lua, "surface_metal", 0);
  set_functions(
      lua, {{"wind", [](lua_State* state) { return give(state, 0, 0); }},
            {"height", map_height},
            {"heights", map_heights},
            {"ground", map_ground},
            {"metal", [](lua_State* state) { return give(state, has_metal(state) ? metal_of_a_spot : 0); }},
            {"metal_feature", [](lua_State* state) { return give(state, has_metal(state)); }},
            {"metal_spots", guarded<map_metal_spots>},
            {"geo_spots", give_empty_list},
            {"starts", map_starts},
            {"wrecks", map_wrecks},
            {"classes", map_classes},
            {"passable", guarded<map_passable>},
            {"anchor", guarded<map_anchor>},
            {"reachable", guarded<map_reachable>},
            {"route", guarded<map_route>}});
  make_object(lua, "map", {});
}

}  // namespace muster::ai::brain

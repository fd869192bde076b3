#include <algorithm>
#include <cmath>
#include <limits>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"
#include "ai/brain/sandbox/values.hpp"
#include "sim/math/angle.hpp"

namespace muster::ai::brain {
namespace {

// The simulation negates lengths, which the least one would not survive.
sim::Length check_symmetric(lua_State* lua, int index) {
  return {std::max(check_length(lua, index).raw, -std::numeric_limits<std::int32_t>::max())};
}

// As `sim::length`, rounded down, but a script's offsets can be longer than a Length holds.
template <int Axes>
int length_of_offset(lua_State* lua) {
  std::uint64_t square = 0;
  for (int axis = 1; axis <= Axes; ++axis)
    square += static_cast<std::uint64_t>(sim::squared(check_length(lua, axis)).raw);
  auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(square))) + 1;
  while (root * root > square) --root;
  push_fixed(lua, static_cast<std::int64_t>(root));
  return 1;
}

int direction_of_offset(lua_State* lua) {
  lua_pushinteger(lua, sim::direction_of({check_symmetric(lua, 1), check_symmetric(lua, 2)}).raw);
  return 1;
}

int scale_offset(lua_State* lua) {
  const sim::Length factor = check_length(lua, 4);
  for (int axis = 1; axis <= 3; ++axis) push_fixed(lua, (check_length(lua, axis) * factor).raw >> 16);
  return 3;
}

template <sim::Length sim::Vec2::* Axis>
int polar_component(lua_State* lua) {
  const sim::Angle heading{static_cast<std::uint16_t>(luaL_checkinteger(lua, 1))};
  push_length(lua, sim::from_polar(heading, check_symmetric(lua, 2)).*Axis);
  return 1;
}

}  // namespace

void open_geometry(lua_State* lua) {
  lua_newtable(lua);
  set_functions(lua, {{"cosine_scaled", polar_component<&sim::Vec2::x>},
                      {"direction", direction_of_offset},
                      {"length", length_of_offset<3>},
                      {"planar_length", length_of_offset<2>},
                      {"scale", scale_offset},
                      {"sine_scaled", polar_component<&sim::Vec2::z>}});
  lua_setglobal(lua, "geometry");
}

}  // namespace muster::ai::brain

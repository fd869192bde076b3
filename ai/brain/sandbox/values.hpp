#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <lua.hpp>
#include <tl/expected.hpp>

#include "ai/brain/package/manifest.hpp"
#include "sim/math/length.hpp"

// The format's value types. `to_` gives nothing for a value of another type, where `check_` raises.
namespace muster::ai::brain {

// A `fixed` counts 65,536ths, as a Length does, but in 48 bits.
inline constexpr std::int64_t fixed_bound = std::int64_t{1} << 47;
void push_fixed(lua_State* lua, std::int64_t count);
std::optional<std::int64_t> to_fixed(lua_State* lua, int index);
// From a `fixed` or a number.
std::int64_t check_fixed(lua_State* lua, int index);

void push_f32(lua_State* lua, float value);
std::optional<float> to_f32(lua_State* lua, int index);

inline void push_length(lua_State* lua, sim::Length length) {
  push_fixed(lua, length.raw);
}
// From a `fixed` or a number of world units, within what a Length holds.
std::optional<sim::Length> to_length(lua_State* lua, int index);
sim::Length check_length(lua_State* lua, int index);

// A position is a plain table of `x`, `y` and `z`. A script may leave out `y`, which then is 0.
void push_position(lua_State* lua, sim::Vec3 position);
std::optional<sim::Vec3> to_position(lua_State* lua, int index);
sim::Vec3 check_position(lua_State* lua, int index);

void push_option(lua_State* lua, const OptionValue& value);

// What `save` returns, as versioned bytes. The error names the place that is not plain data.
tl::expected<std::string, std::string> encode_saved(lua_State* lua, int index);
// Raises if the bytes are damaged.
void push_saved(lua_State* lua, std::string_view bytes);

}  // namespace muster::ai::brain

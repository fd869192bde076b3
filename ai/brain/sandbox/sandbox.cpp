#include "ai/brain/sandbox/sandbox.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "ai/brain/sandbox/binding.hpp"
#include "ai/brain/sandbox/libraries.hpp"
#include "ai/brain/sandbox/state.hpp"

namespace muster::ai::brain {
namespace {

void open_libraries(lua_State* lua) {
  for (const auto open : {open_base, open_math, open_strings, open_patterns, open_tables, open_modules,
                          open_fixed, open_f32, open_geometry, open_brain}) {
    open(lua);
    lua_settop(lua, 0);
  }
}

// Runs none of the script's code: not even a `__tostring` of the error.
int record_error(lua_State* lua) {
  SandboxState& state = state_of(lua);
  if (state.stop) return 1;
  state.stop = stop_here(lua, Stop::Reason::error,
                         lua_isstring(lua, 1) != 0
                             ? std::string{check_text(lua, 1)}
                             : fmt::format("a {} was raised as an error", luaL_typename(lua, 1)));
  return 1;
}

int enter_body(lua_State* lua) {
  const auto& body = **static_cast<const Sandbox::Body**>(lua_touserdata(lua, 1));
  lua_settop(lua, 0);
  body(lua);
  lua_settop(lua, 0);
  review_limits(lua);
  return 0;
}

Sandbox::Outcome run_protected(SandboxState& state, Run run, std::chrono::nanoseconds time,
                               const Sandbox::Body& body) {
  if (state.stop) return tl::unexpected{*state.stop};
  lua_State* lua = state.lua.get();
  state.run = run;
  state.watchdog.start(time);
  const Sandbox::Body* passed = &body;
  lua_pushcfunction(lua, guarded<record_error>);
  lua_pushcfunction(lua, guarded<enter_body>);
  lua_pushlightuserdata(lua, static_cast<void*>(&passed));
  const int status = lua_pcall(lua, 1, 0, 1);
  lua_settop(lua, 0);
  close_section(state);
  if (status != LUA_OK && !state.stop) {
    state.stop = status == LUA_ERRMEM
                     ? Stop{Stop::Reason::memory, out_of_memory(state.options.limits), {}}
                     : Stop{Stop::Reason::error, "an error arose that Lua could not report", {}};
  }
  if (state.stop) return tl::unexpected{*state.stop};
  return {};
}

}  // namespace

Sandbox::Sandbox(Options options) : state_{std::make_unique<SandboxState>()} {
  SandboxState& state = *state_;
  state.options = std::move(options);
  const Limits& limits = state.options.limits;
  state.tick = state.options.tick;
  state.banked_instructions = limits.tick_instructions * limits.banked_ticks;
  state.banked_time = limits.banked_time;
  start_counting(new_metered_lua(state));
  // If even this fails, the first phase reports it.
  static_cast<void>(run_protected(state, {.phase = "setting up", .allowance = limits.phase_instructions},
                                  limits.phase_time, open_libraries));
}

Sandbox::~Sandbox() = default;

Sandbox::Outcome Sandbox::run_phase(std::string_view name, const Body& body) {
  const Limits& limits = state_->options.limits;
  return run_protected(*state_, {.phase = name, .allowance = limits.phase_instructions}, limits.phase_time,
                       [&](lua_State* lua) {
                         enter_section(lua, name);
                         body(lua);
                       });
}

Sandbox::Outcome Sandbox::run_turn(std::int64_t tick, const Body& body) {
  SandboxState& state = *state_;
  if (state.stop) return tl::unexpected{*state.stop};
  const Limits& limits = state.options.limits;
  const std::int64_t passed = std::clamp<std::int64_t>(tick - state.tick, 0, limits.banked_ticks);
  const std::chrono::nanoseconds full_time = limits.banked_time;
  state.tick = tick;
  state.banked_instructions = std::min(state.banked_instructions + passed * limits.tick_instructions,
                                       limits.banked_ticks * limits.tick_instructions);
  state.banked_time = std::min(state.banked_time + full_time * passed / limits.banked_ticks, full_time);

  Outcome outcome =
      run_protected(state, {.phase = {}, .allowance = state.banked_instructions}, state.banked_time, body);
  state.banked_instructions -= state.run.spent;
  state.banked_time -= state.watchdog.used();
  if (Profile* profile = state.options.profile) {
    ++profile->turns;
    profile->most_instructions_in_a_turn = std::max(profile->most_instructions_in_a_turn, state.run.spent);
  }
  return outcome;
}

const std::optional<Stop>& Sandbox::stop() const {
  return state_->stop;
}

std::optional<std::int64_t> Sandbox::next_timer() const {
  const auto& waiting = state_->timers.by_tick;
  if (waiting.empty()) return std::nullopt;
  return waiting.begin()->first.first;
}

void* host_pointer(lua_State* lua) {
  return state_of(lua).options.host;
}

}  // namespace muster::ai::brain

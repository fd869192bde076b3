#include <algorithm>
#include <cstdlib>
#include <string>

#include <fmt/core.h>

#include "ai/brain/package/text.hpp"
#include "ai/brain/sandbox/state.hpp"

namespace muster::ai::brain {
namespace {

// Any hook doubles the time of plain Lua, and a step as short as this adds little more.
constexpr int hook_step = 100;
constexpr int traced_calls = 24;
constexpr std::size_t longest_stop_message = 500;
constexpr std::size_t longest_traced_name = 64;
constexpr std::size_t most_sections = 256;

void count_instructions(lua_State* lua, lua_Debug* /*event*/) {
  state_of(lua).run.spent += hook_step;
  review_limits(lua);
}

// From here on every instruction raises, so the script cannot go round a loop that catches errors.
[[noreturn]] void unwind(lua_State* lua) {
  state_of(lua).run.next_review = 0;
  lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
  lua_pushnil(lua);
  lua_error(lua);
  std::abort();
}

bool names_a_line(std::string_view message) {
  const std::size_t colon = message.find(':');
  return colon != std::string_view::npos && fold_case(message.substr(0, colon)).ends_with(".lua");
}

std::string overrun(const SandboxState& state) {
  const Run& run = state.run;
  const Limits& limits = state.options.limits;
  if (!run.phase.empty())
    return fmt::format("{} took more than its {} instructions", run.phase, run.allowance);
  return fmt::format("the turn took more than the {} instructions in the bank, which gains {} a tick",
                     run.allowance, limits.tick_instructions);
}

}  // namespace

void start_counting(lua_State* lua) {
  lua_sethook(lua, count_instructions, LUA_MASKCOUNT, hook_step);
}

Stop stop_here(lua_State* lua, Stop::Reason reason, std::string_view message) {
  Stop stop{reason, one_line(message, longest_stop_message), {}};
  lua_Debug call{};
  for (int level = 0; lua_getstack(lua, level, &call) != 0; ++level) {
    if (level == traced_calls) {
      stop.traceback += "...\n";
      break;
    }
    lua_getinfo(lua, "Sln", &call);
    if (call.currentline < 0) continue;
    const std::string place = fmt::format("{}:{}: ", call.source + 1, call.currentline);
    if (stop.traceback.empty() && !names_a_line(stop.message)) stop.message.insert(0, place);
    stop.traceback += place;
    if (call.name) {
      stop.traceback += fmt::format("in '{}'\n", one_line(call.name, longest_traced_name));
    } else if (call.linedefined > 0) {
      stop.traceback += fmt::format("in the function of line {}\n", call.linedefined);
    } else {
      stop.traceback += "at the top of the file\n";
    }
  }
  if (!stop.traceback.empty()) stop.traceback.pop_back();
  return stop;
}

std::string out_of_memory(const Limits& limits) {
  return fmt::format("the brain needs more than its {} MiB of memory", limits.memory >> 20U);
}

void halt(lua_State* lua, Stop::Reason reason, std::string_view message) {
  SandboxState& state = state_of(lua);
  if (!state.stop) state.stop = stop_here(lua, reason, message);
  unwind(lua);
}

void halt_at_long_string(lua_State* lua, std::string_view function) {
  const std::size_t limit = state_of(lua).options.limits.string_bytes;
  halt(lua, Stop::Reason::long_string,
       fmt::format("{} would pass the limit of {} bytes a string", function, limit));
}

void review_limits(lua_State* lua) {
  SandboxState& state = state_of(lua);
  const Limits& limits = state.options.limits;
  const Heap& heap = state.heap;
  Run& run = state.run;
  if (state.stop) unwind(lua);
  if (heap.overlong_string > 0) {
    halt(lua, Stop::Reason::long_string,
         fmt::format("a string of {} bytes is longer than the limit of {}", heap.overlong_string,
                     limits.string_bytes));
  }
  if (heap.refused) halt(lua, Stop::Reason::memory, out_of_memory(limits));
  if (run.spent > run.allowance) halt(lua, Stop::Reason::instructions, overrun(state));
  if (heap.used > limits.memory) {
    lua_gc(lua, LUA_GCCOLLECT);
    // With less room than this, it would do little but collect.
    if (heap.used > limits.memory - limits.memory / 16)
      halt(lua, Stop::Reason::memory, out_of_memory(limits));
  }
  if (state.watchdog.expired()) {
    halt(lua, Stop::Reason::time,
         fmt::format("{} took too much processor time", run.phase.empty() ? "the turn" : run.phase));
  }
  run.next_review = std::min(run.allowance + 1, run.spent + hook_step);
}

void charge(lua_State* lua, std::int64_t instructions) {
  Run& run = state_of(lua).run;
  run.spent += std::min(instructions, run.allowance + 1);
  if (run.spent >= run.next_review) review_limits(lua);
}

void close_section(SandboxState& state) {
  OpenSection& section = state.section;
  if (!section.cost) return;
  section.cost->instructions += state.run.spent - section.spent_before;
  section.cost->time += thread_time() - section.began;
  section.cost = nullptr;
}

void enter_section(lua_State* lua, std::string_view name) {
  SandboxState& state = state_of(lua);
  if (!state.options.profile) return;
  close_section(state);
  auto& sections = state.options.profile->sections;
  auto found = sections.find(name);
  if (found == sections.end()) {
    found = sections.try_emplace(std::string{sections.size() < most_sections ? name : "(the rest)"}).first;
  }
  ++found->second.entries;
  state.section = {&found->second, state.run.spent, thread_time()};
}

}  // namespace muster::ai::brain

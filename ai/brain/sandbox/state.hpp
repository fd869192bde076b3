#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lua.hpp>

#include "ai/brain/sandbox/sandbox.hpp"
#include "ai/brain/sandbox/watchdog.hpp"

// What the files of the sandbox share. Hosts have no use for it.
namespace muster::ai::brain {

// Scanning or copying so many bytes counts as one instruction.
inline constexpr std::size_t bytes_per_instruction = 32;

struct Heap {
  std::size_t used = 0;
  std::size_t table_size = 0;
  std::size_t last_string_size = 0;
  std::size_t string_overhead = 0;  // 0 until it has been measured.
  std::size_t overlong_string = 0;  // The length of one that was over the limit.
  bool refused = false;
  std::uint64_t objects_made = 0;
};

// A phase or a turn.
struct Run {
  std::string_view phase;  // Empty for a turn.
  std::int64_t allowance = 0;
  std::int64_t spent = 0;
  std::int64_t next_review = 0;  // The limits are looked at when `spent` gets here.
  std::size_t lines_printed = 0;
  std::size_t bytes_printed = 0;
};

struct Timers {
  using Id = std::int64_t;
  struct Timer {
    int function = LUA_NOREF;
    std::int64_t period = 0;  // 0 for one that runs once.
  };

  std::map<std::pair<std::int64_t, Id>, Timer> by_tick;
  Id last_id = 0;
};

struct OpenSection {
  SectionCost* cost = nullptr;
  std::int64_t spent_before = 0;
  std::chrono::nanoseconds began{};
};

// A userdata type of ours, known without looking a name up.
struct Metatable {
  int reference = LUA_NOREF;
  const void* address = nullptr;
};

struct SandboxState {
  Sandbox::Options options;
  Heap heap;
  Run run;
  Watchdog watchdog;
  std::int64_t tick = 0;
  std::int64_t banked_instructions = 0;
  std::chrono::nanoseconds banked_time{};
  std::optional<Stop> stop;
  Timers timers;
  OpenSection section;
  std::vector<std::string> loading;  // The modules that wait for a `require` to return.
  Metatable fixed;
  Metatable f32;
  // Last, since closing it calls the allocator.
  std::unique_ptr<lua_State, void (*)(lua_State*)> lua{nullptr, lua_close};
};

inline SandboxState& state_of(lua_State* lua) {
  return **static_cast<SandboxState**>(lua_getextraspace(lua));
}

// heap.cpp
lua_State* new_metered_lua(SandboxState& state);
// Of a table or a full userdata: how many had been made before it.
std::uint64_t birth_number(lua_State* lua, int index);

// meter.cpp
void start_counting(lua_State* lua);
// Raises if the script has passed any limit or was stopped before.
void review_limits(lua_State* lua);
// Raises an error that no `pcall` can hold.
[[noreturn]] void halt(lua_State* lua, Stop::Reason reason, std::string_view message);
// For a function that would make one.
[[noreturn]] void halt_at_long_string(lua_State* lua, std::string_view function);
// Says where the script is at present.
Stop stop_here(lua_State* lua, Stop::Reason reason, std::string_view message);
std::string out_of_memory(const Limits& limits);
void close_section(SandboxState& state);

inline void charge_bytes(lua_State* lua, std::size_t bytes) {
  charge(lua, static_cast<std::int64_t>(bytes / bytes_per_instruction));
}

}  // namespace muster::ai::brain

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include <lua.hpp>
#include <tl/expected.hpp>

#include "ai/brain/package/package.hpp"
#include "ai/brain/sandbox/limits.hpp"

namespace muster::ai::brain {

struct SandboxState;

// One Lua state that can reach nothing but what the host puts in it, and cannot outrun its limits. It holds
// the part of the format that needs no game: the libraries, `require`, `print`, `fixed`, `f32`, `geometry`,
// and a global `brain` with `random`, `after`, `every`, `cancel`, `section` and `float_heap_order`. One
// thread at a time may use it.
class Sandbox {
 public:
  struct Options {
    SharedPackage package{};
    std::uint64_t seed = 0;  // Of `math.random`.
    std::int64_t tick = 0;   // The present, until the first turn.
    std::function<void(std::int64_t tick, std::string_view line)> print{};
    Profile* profile = nullptr;  // Added to, if there is one.
    void* host = nullptr;        // For the host's functions: see `host_of`.
    Limits limits{};
  };

  // Runs protected, on an empty stack. It may call any of Lua's functions, raise and throw.
  using Body = std::function<void(lua_State*)>;
  using Outcome = tl::expected<void, Stop>;

  explicit Sandbox(Options options);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // The only ways in. After a stop both return it again and run nothing.
  // A phase (`load`, `fits`, `start`, `save`, `report`) has an allowance of its own.
  Outcome run_phase(std::string_view name, const Body& body);
  // A turn draws on the bank, which has gained for every tick since the last one.
  Outcome run_turn(std::int64_t tick, const Body& body);

  const std::optional<Stop>& stop() const;
  // The tick at which `run_timers` next has something to call.
  std::optional<std::int64_t> next_timer() const;

 private:
  std::unique_ptr<SandboxState> state_;
};

// These are for use inside a body, or a function that a script calls.

// Runs the package's entry script and pushes the table that it must return.
void push_entry(lua_State* lua);
// Calls what `brain.after` and `brain.every` have made due by this turn's tick.
void run_timers(lua_State* lua);
// Counts work as so many instructions, and raises if the allowance is spent. Call it before doing the work.
void charge(lua_State* lua, std::int64_t instructions);
// Names what follows in the profile, as `brain.section` does. Nearly free without a profile.
void enter_section(lua_State* lua, std::string_view name);

void* host_pointer(lua_State* lua);
template <class Host>
Host& host_of(lua_State* lua) {
  return *static_cast<Host*>(host_pointer(lua));
}

// Compiles every Lua file and runs none.
Faults compile_faults(const Files& files);

}  // namespace muster::ai::brain

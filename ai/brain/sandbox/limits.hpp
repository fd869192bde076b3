#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>

// What a sandbox allows and what it reports. Nothing here needs Lua's headers.
namespace muster::ai::brain {

struct Limits {
  std::size_t memory = std::size_t{64} << 20U;
  std::size_t string_bytes = 65'536;
  std::int64_t phase_instructions = 50'000'000;
  std::int64_t tick_instructions = 2'000'000;
  std::int64_t banked_ticks = 30;
  // The watchdog, for work that no count sees. It measures the thread's processor time, so that a busy
  // machine stops nobody. The turns' time is banked like their instructions.
  std::chrono::milliseconds phase_time{10'000};
  std::chrono::milliseconds banked_time{2'000};
};

// Why a script runs no more.
struct Stop {
  enum class Reason : std::uint8_t { error, instructions, time, memory, long_string };

  Reason reason = Reason::error;
  std::string message;    // One line, which starts with `file:line:` where there is one.
  std::string traceback;  // A line for each call, the innermost first.
};

struct SectionCost {
  std::int64_t entries = 0;
  std::int64_t instructions = 0;
  std::chrono::nanoseconds time{};  // Of the processor.
};

struct Profile {
  std::map<std::string, SectionCost, std::less<>> sections;
  std::int64_t turns = 0;
  std::int64_t most_instructions_in_a_turn = 0;
  std::size_t peak_memory = 0;
};

}  // namespace muster::ai::brain

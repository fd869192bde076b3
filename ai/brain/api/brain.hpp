#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ai/brain/api/picture.hpp"
#include "ai/brain/package/package.hpp"
#include "ai/brain/sandbox/limits.hpp"
#include "sim/world.hpp"

namespace muster::ai::brain {

inline constexpr std::size_t max_orders_in_a_turn = 4096;
// Counted over all of a turn's orders, since one order may be for a group.
inline constexpr std::size_t max_units_ordered_in_a_turn = 65'536;
inline constexpr std::size_t max_chat_bytes = 256;

struct Seating {
  SharedPackage package;
  Settings settings;
  sim::SeatId seat{};
  // The shared stream and direct stances: for Classic in a seat of the server's, and for a shadow.
  bool privileged = false;
  bool networked = false;
  std::string map_name{};
  std::string rules_name{};
  std::vector<std::string> player_names{};  // By seat.
  Profile* profile = nullptr;               // Added to, if there is one.
  Limits limits{};
};

enum class Audience : std::uint8_t { all, allies, enemies, one };

struct ChatLine {
  sim::SeatId from{};
  std::string text;
  Audience audience = Audience::all;
  sim::SeatId to{};  // For Audience::one.
};

struct LogLine {
  sim::Tick tick = 0;
  std::string text;
};

struct Failure {
  enum class Stage : std::uint8_t { loading, fitting, starting, playing };

  Stage stage = Stage::playing;
  sim::Tick tick = 0;
  std::string message;  // One line.
  std::string traceback;

  // Such as "stopped (brain.lua:7: ...)", to follow the brain's name.
  std::string notice() const;
};

struct Thoughts {
  std::vector<sim::Order> orders;
  std::vector<LogLine> log;
  std::vector<ChatLine> said;
  // Given once, with no orders. The brain then does nothing more.
  std::optional<Failure> failure;
};

// A package playing one seat. It has two sides, which may be on different threads at the same time: the
// match's, which never runs Lua and never waits for it, and the thinker's, which never touches the match.
class Brain {
 public:
  // Copies the rules and the terrain, and keeps no reference to the world. It runs no Lua.
  Brain(Seating seating, const sim::World& world);
  Brain(const Brain&) = delete;
  Brain& operator=(const Brain&) = delete;
  ~Brain();

  // The match's side.

  // Once for every tick, the first included. True if there is something to think about, and no think() is
  // under way: a brain with neither `onTick` nor a hook for events sleeps until its next timer.
  bool observe(const sim::World& world);
  // Likewise for a client that follows records, after each update.
  bool observe(Picture picture, std::span<const Incident> incidents);
  void hear(ChatLine line);
  // For `brain.order_counts`: the match has refused so many more of its orders.
  void note_refusals(std::size_t count);

  // The thinker's side, for one thread at a time.

  // Before the first think(). What another package saved, or what cannot be read, is left out, and the log
  // says so.
  void restore(std::string_view saved);
  // One turn, on what was last observed; nothing if that has had its turn. The first also loads the package
  // and calls `fits` and `start`. A privileged brain draws from `shared`, or else from a copy of the shared
  // stream as it was observed, and its last order advances the real one.
  Thoughts think(sim::Random* shared = nullptr);
  // What these two print, or why they fail, comes with the next think().
  std::string save();
  std::string report();  // Empty without the hook.
  const std::optional<Failure>& failure() const;

 private:
  class Inbox;
  class Mind;

  std::unique_ptr<Inbox> inbox_;
  std::unique_ptr<Mind> mind_;
};

}  // namespace muster::ai::brain

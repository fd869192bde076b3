#pragma once

#include <cstddef>
#include <limits>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "ai/brain/api/brain.hpp"

namespace muster::ai::brain {

inline constexpr std::size_t max_waiting_incidents = 65'536;
inline constexpr std::size_t max_waiting_chat_lines = 32;

// What has come for a brain since its last turn.
struct Delivery {
  std::optional<Picture> picture;
  std::vector<Incident> incidents;
  std::vector<ChatLine> chat;
  std::size_t refusals = 0;
};

// When a brain wants its next turn.
struct Alarm {
  static constexpr sim::Tick never = std::numeric_limits<sim::Tick>::max();

  sim::Tick at = 0;
  bool wants_news = true;
};

// All that the two sides of a Brain share. No Lua runs under its lock.
class Brain::Inbox {
 public:
  explicit Inbox(Viewer viewer) : viewer_(viewer) {}

  bool observe(const sim::World& world);
  bool observe(Picture picture, std::span<const Incident> incidents);
  void hear(ChatLine line);
  void note_refusals(std::size_t count);

  // The brain is busy from the one call to the other. The old picture's memory serves for the next.
  Delivery begin_turn();
  void end_turn(Alarm alarm, Picture old);
  void wake();

 private:
  bool is_due(sim::Tick tick);

  const Viewer viewer_;
  std::mutex mutex_;
  Delivery waiting_;
  Picture spare_;
  Alarm alarm_;
  bool busy_ = false;
};

}  // namespace muster::ai::brain

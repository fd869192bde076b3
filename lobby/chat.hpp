#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/result.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::lobby {

// Somebody in a room, as far as chat cares.
struct Chatter {
  // Of a player.
  std::optional<std::uint32_t> team{};
  bool delayed = false;
  std::optional<Seat> seat{};
};

struct ChatLine {
  v1::Chat chat;
  Chatter speaker;
  Tick tick = 0;

  bool is_for(const Chatter& listener) const;
};

// 1 to 500 bytes of plain text. Returns it trimmed.
Result<std::string> check_chat_text(std::string_view text);

v1::Chat announcement(std::string_view text);

// A room's chat. Watchers cannot tip players off, a team's lines stay in the team, and delayed watchers hear
// a line when they see the tick on which it was said.
class ChatLog {
 public:
  static constexpr std::size_t max_lines = 5000;
  static constexpr std::size_t max_lines_for_a_joiner = 50;

  // Fails for a text that is empty, too long or not plain. Before and after a match the floor is open, and
  // players hear watchers.
  Result<ChatLine> add(std::string name, const v1::Say& say, Chatter speaker, Tick tick, bool open_floor);
  // A line of the server's or of a computer player's. An announcement whose speaker has a team is that
  // team's.
  const ChatLine& add(v1::Chat chat, Chatter speaker, Tick tick);
  // The lines that delayed watchers may now hear, and could not before.
  std::vector<ChatLine> release_to(Tick tick);
  std::vector<v1::Chat> recent_for(const Chatter& listener) const;

 private:
  std::deque<ChatLine> lines_;
  std::uint32_t last_number_ = 0;
  std::uint32_t last_released_ = 0;
};

}  // namespace muster::lobby

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/game.hpp"
#include "replay/reader.hpp"

namespace muster::replay {

// In its lines, "here" is the first replay and "there" the second.
struct Comparison {
  // Of the game, the settings and the content. Where and when a match was recorded does not count.
  std::vector<std::string> setup{};
  // The first tick whose orders or checksum differ.
  std::optional<Tick> first_desync_tick{};
  // What differs at that tick. Without one, how the replays end differently.
  std::vector<std::string> frames{};
  // The tick of the fields. It is a later checkpoint's if simulating does not give what was recorded.
  std::optional<Tick> compared_tick{};
  // The first fields of the state that differ, or why they cannot be told.
  Result<std::vector<std::string>> fields{};

  bool same() const { return setup.empty() && frames.empty(); }
};

// The readers must not have moved yet. Only the fields need a game that can simulate both.
Result<Comparison> compare(Reader& here, Reader& there, const protocol::Game& game);

}  // namespace muster::replay

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lobby/store/ban.hpp"
#include "protocol/ids.hpp"

// What the database tells an operator. Keys are fingerprints in hexadecimal.
namespace muster::lobby {

struct Search {
  static constexpr std::size_t max_limit = 1000;

  // The start of a key, or a part of a name, in any ASCII case. Empty finds all.
  std::string text{};
  std::size_t limit = 50;
  std::size_t offset = 0;
};

enum class PlayerOrder { last_seen, rating };

struct PlayerEntry {
  std::string key;
  std::string name;
  WallTime first_seen;
  WallTime last_seen;
  std::int64_t visits = 0;
  std::int64_t rated_matches = 0;
  // Of the rated matches.
  std::int64_t wins = 0;
  std::optional<std::int32_t> rating{};
  std::optional<std::int32_t> deviation{};
};

struct SeatEntry {
  std::int64_t team = 0;
  // As in SeatSettings.
  std::string player;
  std::string name;
  // Empty for a computer.
  std::string key;
  std::optional<std::int64_t> rating_change;
};

struct MatchEntry {
  std::string id;
  std::string room;
  std::string map;
  std::string rules;
  WallTime ended;
  Tick ticks = 0;
  // "decided", "abandoned" and so on.
  std::string ending;
  std::optional<std::int64_t> winner;
  bool rated = false;
  std::vector<SeatEntry> seats{};
  // Empty for the server's own.
  std::string game{};
  // Each is empty if it had none.
  std::string mission{};
  std::string career{};
};

}  // namespace muster::lobby

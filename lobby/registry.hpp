#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lobby/person.hpp"
#include "protocol/ids.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::lobby {

class CareerStore;

struct MatchResult {
  std::string match_id;
  std::string room;
  v1::MatchSettings settings;
  // For each seat. None for a computer's.
  std::vector<std::optional<protocol::Fingerprint>> keys;
  Tick ticks = 0;
  v1::Ending ending;
  // Whoever else played it, it must not move ratings.
  bool unrated = false;
};

// What a server remembers of people and matches. No call waits for a disk.
class Registry {
 public:
  virtual ~Registry() = default;

  // What to tell them, if either is banned.
  virtual std::optional<std::string> ban_on(const protocol::Fingerprint& key,
                                            std::string_view address) const = 0;
  virtual std::optional<std::int32_t> rating_of(const protocol::Fingerprint& key) const = 0;

  virtual void note_visit(const Person& person) = 0;
  // A match id counts once, however often it is noted.
  virtual void note_result(MatchResult result) = 0;
  // Calls it, on any thread, once every result noted so far is safe on the disk; never, if one cannot be.
  virtual void when_stored(std::function<void()> then) = 0;

  // Null if it keeps none. A career's results count as noted here.
  virtual CareerStore* careers() { return nullptr; }
};

}  // namespace muster::lobby

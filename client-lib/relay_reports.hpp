#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "protocol/ids.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::client {

// What a player of a relayed match owes the server: its checksums, in batches, and the result, once on each
// feed.
class RelayReports {
 public:
  static constexpr Duration batch_interval = std::chrono::milliseconds(50);
  static constexpr std::size_t max_unsent = 4096;

  void add(Tick tick, Checksum checksum);
  void set_result(v1::Standing standing);
  // The game is put at this tick. A result stands only if it is in the past of a game that was sound.
  void note_snapshot(Tick tick, bool sound);
  void note_new_feed() { result_sent_ = false; }

  Instant next_send() const;
  std::vector<v1::ClientMessage> take_due(Instant now, FeedId feed);

 private:
  std::deque<v1::TickChecksum> unsent_;
  Tick last_tick_ = 0;
  Instant last_sent_{};
  std::optional<v1::Standing> result_;
  bool result_sent_ = false;
};

}  // namespace muster::client

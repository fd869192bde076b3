#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/relay/follower.hpp"
#include "server/relay/jury.hpp"

namespace muster::server {

// Fetches saves, one tick at a time. It asks two players for the same tick, in turns, so that each checks the
// other.
class SaveErrand {
 public:
  // After the tick's frame has left.
  static constexpr Duration patience = std::chrono::seconds(25);
  static constexpr Duration patience_with_second = std::chrono::milliseconds(1500);
  // Between errands. It doubles while they fail.
  static constexpr Duration least_rest = std::chrono::seconds(1);
  static constexpr Duration most_rest = std::chrono::seconds(30);

  struct Haul {
    // Each has the checksum that the majority agreed on. There are two if their bytes differ.
    std::vector<Upload> saves;
    PeerSave::Trust trust = PeerSave::Trust::alone;
    // One of the two must be false, and nobody can tell which.
    bool contradictory = false;
  };

  bool may_begin(Instant now) const { return !tick_ && now >= rests_until_; }
  // There is at least one donor, and the tick is still to come.
  void begin(std::span<RelayFollower* const> donors, Tick tick);
  void note_frame(Instant now, Tick tick);
  void receive(Instant now, LinkId donor, Upload upload);
  // It will not answer.
  void give_up_on(LinkId donor);
  // Once, when the errand is over.
  std::optional<Haul> finish(Instant now, const Jury& jury);

 private:
  Haul weigh(const Jury::Verdict& verdict);

  std::optional<Tick> tick_;
  std::vector<LinkId> awaited_;
  std::vector<Upload> uploads_;
  Instant deadline_ = never;
  Instant second_due_ = never;

  std::size_t turn_ = 0;
  Instant rests_until_{};
  Duration rest_ = least_rest;
  // Two players have given the same bytes before, so in this game they always should.
  bool saves_are_canonical_ = false;
};

}  // namespace muster::server

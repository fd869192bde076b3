#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "protocol/bytes.hpp"
#include "protocol/ids.hpp"
#include "protocol/time.hpp"
#include "protocol/v1/match.pb.h"

// What the majority of a relayed match's players says: of its checksums, and of its result.
namespace muster::server {

class Jury {
 public:
  // After a tick's frame has left. Then those who are silent no longer count.
  static constexpr Duration patience = std::chrono::seconds(5);
  // A report that comes later still is not judged.
  static constexpr Duration memory = std::chrono::seconds(60);

  struct Vote {
    Seat seat{};
    Checksum checksum{};
  };

  // A player whose checksum differs from another's.
  struct Finding {
    Tick tick = 0;
    Vote vote;
    Vote other;
    // The other is one of a majority. Otherwise nobody is to blame.
    bool outvoted = false;
  };

  struct Verdict {
    // None if the players were split, or all silent.
    std::optional<Checksum> agreed;
    std::size_t supporters = 0;
  };

  struct News {
    std::vector<v1::TickChecksum> agreed;
    std::vector<Finding> findings;
  };

  // The seats from which a report of that tick can be expected.
  using Electorate = std::function<std::vector<Seat>(Tick)>;

  // In rising order.
  void open_ballot(Instant now, Tick tick);
  // A tick that has no ballot is passed over. A seat's later vote replaces its earlier one.
  void vote(Tick tick, Vote vote);
  // What it has said of ticks that are still open came from a state that it no longer has.
  void withdraw(Seat seat);
  // Closes the ballots that can be closed, in order, and returns all that is new since the last call.
  News deliberate(Instant now, const Electorate& electorate);

  // None while the ballot is open.
  std::optional<Verdict> verdict_on(Tick tick) const;
  // The last ballot that anybody voted on had no majority.
  bool split() const { return split_; }

 private:
  struct Ballot {
    Tick tick = 0;
    Instant opened_at{};
    std::vector<Vote> votes{};
    std::optional<Checksum> agreed{};

    std::size_t count(Checksum checksum) const;
  };

  std::size_t place_of(Tick tick) const;
  bool try_to_close(Instant now, Ballot& ballot, const Electorate& electorate);
  void judge(const Ballot& ballot, Vote vote);

  std::deque<Ballot> ballots_;
  std::size_t closed_ = 0;  // The first so many.
  Tick newest_voted_ = 0;
  bool split_ = false;
  News news_;
};

class ResultPoll {
 public:
  void vote(Seat seat, const v1::Standing& standing);
  void withdraw(Seat seat) { votes_.erase(seat); }
  // A seat that has voted counts whether or not it is present. None while the outcome is open.
  std::optional<v1::Ending> ending(std::span<const Seat> present) const;
  bool empty() const { return votes_.empty(); }

 private:
  std::map<Seat, Bytes> votes_;
};

}  // namespace muster::server

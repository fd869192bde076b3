#pragma once

#include <map>
#include <optional>
#include <vector>

#include "lobby/roster.hpp"
#include "protocol/result.hpp"
#include "protocol/v1/lobby.pb.h"

namespace muster::lobby {

struct Motion {
  v1::Motion::Kind kind{};
  MemberId target = MemberId::nobody;
  // With one, no other team knows of it.
  std::optional<std::uint32_t> team{};

  auto operator<=>(const Motion&) const = default;
};

// The votes under way in a room. An electorate is fixed when its vote is called, and more than half of it
// must be in favour, so that leaving and rejoining change nothing.
class Votes {
 public:
  static constexpr Duration duration = std::chrono::seconds(30);
  // After a failure, for that motion and for its caller.
  static constexpr Duration cooldown = std::chrono::seconds(60);

  struct Outcome {
    Motion motion;
    bool passed = false;
  };

  // The caller is among the electorate, and in favour.
  Result<> call(Instant now, const Motion& motion, MemberId caller, const std::vector<MemberId>& electorate);
  // On the vote that this team is shown. A ballot cannot be changed.
  Result<> cast(MemberId voter, std::optional<std::uint32_t> team, bool in_favour);
  // Ends the votes whose outcome is certain, or whose time is up.
  std::vector<Outcome> settle(Instant now);
  // Without a cooldown, since nobody has voted it down.
  void withdraw(v1::Motion::Kind kind);

  std::optional<v1::Vote> shown_to(Instant now, std::optional<std::uint32_t> team) const;

 private:
  struct Vote {
    Motion motion;
    MemberId caller;
    std::map<MemberId, std::optional<bool>> ballots;
    Instant ends_at;

    std::size_t needed() const { return ballots.size() / 2 + 1; }
    std::size_t count(bool in_favour) const;
  };

  // A team's own vote comes before the room's.
  std::optional<std::size_t> index_for(std::optional<std::uint32_t> team) const;

  std::vector<Vote> open_;
  std::map<Motion, Instant> motions_barred_until_;
  std::map<MemberId, Instant> callers_barred_until_;
};

// For RoomState. Never 0 before the deadline, and 0 for none.
std::uint32_t ms_until(Instant now, Instant deadline);

}  // namespace muster::lobby

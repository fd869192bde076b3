#pragma once

#include <cstddef>
#include <list>
#include <vector>

#include <muster.h>

#include "cli/match/options.hpp"

namespace muster::cli {

// A muster_match that is being put together, and the memory behind it.
class MatchDraft {
 public:
  // Points into what it was made from, which must outlive it.
  explicit MatchDraft(const MatchFlags& flags);
  explicit MatchDraft(const muster_match& match);
  MatchDraft(const MatchDraft&) = delete;
  MatchDraft& operator=(const MatchDraft&) = delete;

  // For `seats`. It lives as long as the draft.
  muster_seat keep(SeatFlag flag);
  // For another map or mission: forgets all that the present one has filled in.
  void leave_mission();
  const muster_match* finish();

  muster_match settings{};
  std::vector<muster_option> options;
  // Without a mission's own sides.
  std::vector<muster_seat> seats;

 private:
  std::list<SeatFlag> flags_;
};

}  // namespace muster::cli

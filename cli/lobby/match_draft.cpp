#include "cli/lobby/match_draft.hpp"

#include <cstdint>
#include <optional>
#include <utility>

namespace muster::cli {

MatchDraft::MatchDraft(const MatchFlags& flags)
    : settings{sizeof(muster_match),      flags.map.c_str(),    flags.rules.c_str(), flags.seed, nullptr, 0,
               flags.enforce_fog ? 1 : 0, flags.watcher_delay_s} {
  for (const SeatFlag& seat : flags.seats) seats.push_back(keep(seat));
}

MatchDraft::MatchDraft(const muster_match& match)
    : settings(match), seats(match.seats, match.seats + match.seat_count) {}

muster_seat MatchDraft::keep(SeatFlag flag) {
  const auto or_none = [](std::optional<std::uint32_t> number) -> std::int32_t {
    return number ? static_cast<std::int32_t>(*number) : MUSTER_NONE;
  };
  const SeatFlag& seat = flags_.emplace_back(std::move(flag));
  return {.size = sizeof(muster_seat),
          .player = seat.player.c_str(),
          .team = or_none(seat.team),
          .start = or_none(seat.start),
          .options = nullptr,
          .option_count = 0,
          .has_colour = seat.colour ? 1 : 0,
          .colour = seat.colour.value_or(0)};
}

const muster_match* MatchDraft::finish() {
  settings.seats = seats.data();
  settings.seat_count = seats.size();
  return &settings;
}

}  // namespace muster::cli

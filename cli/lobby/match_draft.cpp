#include "cli/lobby/match_draft.hpp"

#include <cstdint>
#include <optional>
#include <utility>

#include "lobby/proposal.hpp"

namespace muster::cli {

MatchDraft::MatchDraft(const MatchFlags& flags) {
  settings.size = sizeof settings;
  settings.map = flags.map.c_str();
  settings.rules = flags.rules.c_str();
  settings.mission = flags.mission.c_str();
  for (const auto& [name, value] : flags.options) options.push_back({name.c_str(), value.c_str()});
  settings.seed = flags.seed;
  settings.enforce_fog = flags.enforce_fog ? 1 : 0;
  settings.watcher_delay_s = flags.watcher_delay_s;
  for (const SeatFlag& seat : flags.seats) seats.push_back(keep(seat));
}

MatchDraft::MatchDraft(const muster_match& match)
    : settings(match),
      options(match.options, match.options + match.option_count),
      seats(match.seats, match.seats + match.seat_count) {
  std::erase_if(seats, [](const muster_seat& seat) { return lobby::is_scripted_player(seat.player); });
}

void MatchDraft::leave_mission() {
  settings.map = settings.rules = settings.mission = settings.career = nullptr;
  options.clear();
  for (muster_seat& seat : seats) {
    seat.team = seat.start = MUSTER_NONE;
    seat.data_size = 0;
  }
}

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
          .colour = seat.colour.value_or(0),
          .data = nullptr,
          .data_size = 0,
          .name = nullptr};
}

const muster_match* MatchDraft::finish() {
  settings.seats = seats.data();
  settings.seat_count = seats.size();
  settings.options = options.data();
  settings.option_count = options.size();
  return &settings;
}

}  // namespace muster::cli

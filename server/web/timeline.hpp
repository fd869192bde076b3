#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "replay/reader.hpp"
#include "server/web/game_guide.hpp"

namespace muster::web {

// The course of one match, from its replay's track. It goes on from where it was, as a live match does.
class Timeline {
 public:
  // To the last update at or before the tick, or to where the replay is cut short or damaged.
  Result<> extend(replay::Reader& reader, const protocol::Game& game, const GameGuide& guide,
                  Tick last_shown);
  // As docs/web.md gives it.
  Bytes json() const;

 private:
  struct Sample {
    Tick tick = 0;
    std::vector<SeatFigures> seats;
  };

  // Losses that are near each other, in place and in time.
  struct Fight {
    Tick first_tick = 0;
    Tick last_tick = 0;
    // The mean of their places.
    double x = 0;
    double z = 0;
    std::uint32_t losses = 0;

    bool is_over_by(Tick tick) const;
  };

  void note(Sample sample);
  void note(const Loss& loss);
  static void keep_largest(std::vector<Fight>& fights);

  std::optional<Sample> latest_;
  Tick ticks_per_sample_ = 150;
  std::vector<Sample> samples_;
  std::vector<Fight> open_fights_;
  std::vector<Fight> past_fights_;
};

}  // namespace muster::web

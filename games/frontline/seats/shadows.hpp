#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ai/brain/api/shadow.hpp"
#include "games/frontline/seats/brain_library.hpp"
#include "games/frontline/seats/seat_log.hpp"
#include "protocol/v1/match.pb.h"

namespace muster::frontline {

// One package beside each built-in seat of a match. It reads the world, and must not outlive it.
class Shadows {
 public:
  struct Verdict {
    // On which any seat's two lists differed.
    std::uint64_t differing_ticks = 0;
    std::optional<ai::brain::Difference> first_difference;
    // Of the first shadow to be stopped: why.
    std::optional<std::string> stopped;

    bool agrees() const { return differing_ticks == 0 && !stopped; }
  };
  struct Line {
    Seat seat{};
    protocol::LogLine line;
  };

  // Unless the spec names a level, each plays at its seat's.
  static Result<Shadows> seat(const BrainLibrary& library, const BrainSpec& spec,
                              const muster::v1::MatchSettings& settings, const sim::World& world);

  // With each frame, before the world has applied it. Returns what they wrote.
  std::vector<Line> follow(const muster::v1::Frame& frame);
  const Verdict& verdict() const { return verdict_; }

 private:
  struct Follower {
    std::unique_ptr<ai::brain::Shadow> shadow;  // Null where the seat is not the built-in player's.
    SeatLog log{};
  };

  explicit Shadows(const sim::World& world) : world_(&world) {}
  void note(std::size_t seat, const ai::brain::Thoughts& thoughts);

  const sim::World* world_;
  std::vector<Follower> followers_;  // By seat.
  Verdict verdict_;
};

}  // namespace muster::frontline

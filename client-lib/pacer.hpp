#pragma once

#include <cstdint>
#include <optional>

#include "client-lib/arrivals.hpp"

namespace muster::client {

struct Allotment {
  // The steps up to this one may be handed over.
  Steps through = 0;
  Duration wait = std::chrono::milliseconds(10);
  double fraction = 1;
};

// Where the game should stand, in steps. It allots no more at once than leaves the caller's loop responsive,
// which it learns from how soon the caller comes back.
class Playhead {
 public:
  static constexpr Steps least_ration = 8;
  static constexpr Steps max_ration = 4096;

  // Seconds since the last call.
  double begin_turn(Instant now);
  // Goes as far towards the position as there are steps for.
  Allotment move_to(double position, Steps handed, Steps available, double step_s);
  void restart() { position_ = 0; }

  double position() const { return position_; }

 private:
  double position_ = 0;
  std::optional<Instant> last_turn_;
  Steps ration_ = least_ration;
  bool ration_used_up_ = false;
};

// The jitter buffer. It keeps the playhead behind the edge of the stream by as much as frames come late, and
// gets it there by running a little fast or slow.
class Pacer {
 public:
  explicit Pacer(Duration nominal_step) : arrivals_(nominal_step) {}

  // After a snapshot.
  void restart();
  // Each time that the link has been looked at. In a pause, waiting for a frame is no stall.
  void note(Instant now, Steps received, bool paused);
  Allotment allot(Instant now, Steps handed);

  Duration buffer() const;
  Duration jitter() const;
  // Of the steps that are waiting, those beyond the buffer.
  Steps behind(Steps handed) const;
  std::uint64_t stalls() const { return stalls_; }

 private:
  double buffer_s() const;

  Arrivals arrivals_;
  Playhead playhead_;
  double lateness_s_ = 0;
  std::optional<Steps> lateness_as_of_;
  bool running_ = false;
  bool refilling_ = false;
  bool starved_ = false;
  bool paused_ = false;
  std::uint64_t stalls_ = 0;
};

// A launch comes from a server or a file, which may say anything.
Duration believable_tick(std::uint32_t tick_us);

}  // namespace muster::client

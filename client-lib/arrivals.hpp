#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "protocol/time.hpp"

namespace muster::client {

// Frames, or on the record feed updates, counted from the last snapshot.
using Steps = std::uint64_t;

// What the times at which frames arrive say of the server's clock and of the link. Inside, times are seconds.
class Arrivals {
 public:
  explicit Arrivals(Duration nominal_step);

  // Steps are counted afresh. What is known of the link and of the server's speed is kept.
  void restart();
  // The server's clock has stood still.
  void forget_origin() { recent_ = 0; }
  // Each time that the link has been looked at, whether or not anything has come.
  void note(Instant now, Steps received);

  Steps received() const { return received_; }
  // As the server really runs.
  double step_s() const { return step_s_; }
  // The step that would be arriving now if none were ever late. Unknown before the first.
  std::optional<double> edge(Instant now) const;
  // How late frames come, but for the rare worst.
  double lateness_s() const;
  double jitter_s() const { return jitter_s_; }

 private:
  // Steps that came together.
  struct Batch {
    double time;
    Steps last;
    Steps first;
    // It may have lain in the socket for so long, while the caller was busy.
    double unseen_s;
    double lateness_s;
  };

  double origin_by(const Batch& batch) const {
    return batch.time - (static_cast<double>(batch.last) * step_s_);
  }
  double max_lateness_s() const;
  void settle_lateness(double now);
  void follow_speed(const Batch& batch);

  double nominal_step_s_;
  double step_s_;
  Steps received_ = 0;
  std::optional<Instant> last_look_;
  std::deque<Batch> batches_;
  std::size_t recent_ = 0;  // How many of the newest batches the origin is taken from.
  double origin_ = 0;       // When step 0 would have come, by the quickest of those.
  double jitter_s_ = 0;

  // The quickest batch of each of the last few stretches of time, the one that is still open last.
  std::deque<Batch> marks_;
  double stretch_began_ = 0;
  int batches_in_stretch_ = 0;
};

}  // namespace muster::client

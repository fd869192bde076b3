#include "client-lib/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster::client {
namespace {

using namespace std::chrono_literals;

// While it catches up, the caller's loop should still turn 10 to 20 times a second.
constexpr Duration brisk_turn = 50ms;
constexpr Duration sluggish_turn = 100ms;
// Clocks and sleeps are about this rough.
constexpr double buffer_margin_s = 0.002;
// A frame's worth of error then changes the speed by 3% at 60 Hz, which nobody sees.
constexpr double correction_time_s = 0.5;
constexpr double max_slowing = 0.25;
// Further behind than this, being up to date matters more than being smooth.
constexpr double leap_beyond_s = 0.25;
constexpr double leap_beyond_steps = 3;

Duration from_seconds(double seconds) {
  return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

double Playhead::begin_turn(Instant now) {
  const Duration taken = now - std::exchange(last_turn_, now).value_or(now);
  if (ration_used_up_ && taken < brisk_turn) ration_ = std::min(2 * ration_, max_ration);
  if (ration_used_up_ && taken > sluggish_turn) ration_ = std::max(ration_ / 2, least_ration);
  return in_seconds(taken);
}

Allotment Playhead::move_to(double position, Steps handed, Steps available, double step_s) {
  const Steps most = std::clamp(available, handed, handed + ration_);
  position_ = std::clamp(position, static_cast<double>(handed), static_cast<double>(most + 1));
  const Steps through = std::min(static_cast<Steps>(position_), most);
  const double fraction = position_ - static_cast<double>(through);
  ration_used_up_ = fraction >= 1 && most < available;
  Duration wait = from_seconds((1 - fraction) * step_s);
  if (fraction >= 1 && !ration_used_up_) wait = std::clamp<Duration>(from_seconds(step_s / 4), 1ms, 10ms);
  return {through, wait, fraction};
}

void Pacer::restart() {
  arrivals_.restart();
  playhead_.restart();
  lateness_as_of_.reset();
  running_ = false;
  refilling_ = false;
  starved_ = false;
}

void Pacer::note(Instant now, Steps received, bool paused) {
  paused_ = paused_ || paused;
  if (received > arrivals_.received()) {
    if (starved_ && !paused_) ++stalls_;
    if (starved_ && paused_) {
      arrivals_.forget_origin();
      refilling_ = true;
    }
    starved_ = false;
    paused_ = false;
  }
  arrivals_.note(now, received);
}

Allotment Pacer::allot(Instant now, Steps handed) {
  const double elapsed_s = playhead_.begin_turn(now);
  const std::optional<double> edge = arrivals_.edge(now);
  if (!edge) return {.through = handed};
  const Steps received = arrivals_.received();
  if (std::exchange(lateness_as_of_, received) != received) lateness_s_ = arrivals_.lateness_s();

  const double step_s = arrivals_.step_s();
  const double target = *edge - ((lateness_s_ + buffer_margin_s) / step_s);
  const double elapsed = elapsed_s / step_s;
  const double unsteered = playhead_.position() + elapsed;
  const double error = target - unsteered;
  const bool leaps =
      !std::exchange(running_, true) || error > std::max(leap_beyond_s / step_s, leap_beyond_steps);
  const double correction =
      std::max(error * std::min(1.0, elapsed_s / correction_time_s), -max_slowing * elapsed);

  double position = leaps ? target : unsteered + correction;
  // After a pause it stands a moment longer, and then starts with a full buffer.
  if (refilling_) position = std::max(playhead_.position(), target);
  refilling_ = refilling_ && position > target;

  const Allotment allotment = playhead_.move_to(position, handed, received, step_s);
  starved_ = allotment.through >= received && allotment.fraction >= 1;
  // A leap that the ration has cut short goes on in the next turn.
  if (leaps && allotment.through < received && allotment.fraction >= 1) running_ = false;
  return allotment;
}

double Pacer::buffer_s() const {
  return arrivals_.lateness_s() + buffer_margin_s;
}

Duration Pacer::buffer() const {
  return from_seconds(buffer_s());
}

Duration Pacer::jitter() const {
  return from_seconds(arrivals_.jitter_s());
}

Steps Pacer::behind(Steps handed) const {
  const Steps meant = handed + static_cast<Steps>(std::ceil(buffer_s() / arrivals_.step_s()));
  return std::max(arrivals_.received(), meant) - meant;
}

Duration believable_tick(std::uint32_t tick_us) {
  return std::clamp<Duration>(Duration{tick_us}, 1ms, 10s);
}

}  // namespace muster::client

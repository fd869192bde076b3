#include "client-lib/arrivals.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace muster::client {
namespace {

// Longer waits are outages, which no buffer should try to hide. A watcher in a crowd gets ten steps at a
// time.
constexpr double longest_hidden_wait_s = 0.5;
constexpr double longest_hidden_wait_steps = 12;
// Lateness is remembered for long enough to hold a few of the bursts of a lossy link.
constexpr double lateness_memory_s = 8;
constexpr double lateness_memory_steps = 80;
constexpr std::size_t max_batches_kept = 1024;

constexpr double speed_stretch_s = 0.4;
constexpr int least_batches_in_stretch = 4;
constexpr std::size_t marks_compared = 4;
// Less than this is left to the moving origin, since jitter could feign it.
constexpr double least_speed_change = 0.02;
constexpr double max_speed_ratio = 1000;

}  // namespace

Arrivals::Arrivals(Duration nominal_step)
    : nominal_step_s_(in_seconds(nominal_step)), step_s_(nominal_step_s_) {}

void Arrivals::restart() {
  received_ = 0;
  recent_ = 0;
  marks_.clear();
}

void Arrivals::note(Instant now, Steps received) {
  const double away_s = in_seconds(now - std::exchange(last_look_, now).value_or(now));
  if (received <= received_) return;
  const Batch batch{.time = in_seconds(now.time_since_epoch()),
                    .last = received,
                    .first = received_ + 1,
                    .unseen_s = std::max(0.0, away_s - step_s_),
                    .lateness_s = std::numeric_limits<double>::infinity()};
  received_ = received;
  follow_speed(batch);
  if (recent_ > 0) {
    // As RTP estimates it (RFC 3550).
    const double change = std::abs(origin_by(batch) - origin_by(batches_.back()));
    if (change < max_lateness_s()) jitter_s_ += (change - jitter_s_) / 16;
  }
  batches_.push_back(batch);
  ++recent_;
  const double memory_s = std::max(lateness_memory_s, lateness_memory_steps * step_s_);
  while (batches_.size() > max_batches_kept || batch.time - batches_.front().time > memory_s)
    batches_.pop_front();
  recent_ = std::min(recent_, batches_.size());
  settle_lateness(batch.time);
}

// A batch is late only if it is so beside both those before it and those after it. That way a pause, or a
// longer route, moves the origin and does not count as jitter.
void Arrivals::settle_lateness(double now) {
  while (now - batches_[batches_.size() - recent_].time > 2 * max_lateness_s()) --recent_;
  const std::size_t oldest = batches_.size() - recent_;
  origin_ = origin_by(batches_.back());
  for (std::size_t index = oldest; index < batches_.size(); ++index)
    origin_ = std::min(origin_, origin_by(batches_[index]));
  for (std::size_t index = oldest; index < batches_.size(); ++index) {
    Batch& batch = batches_[index];
    const double due = origin_ + (static_cast<double>(batch.first) * step_s_);
    batch.lateness_s = std::min(batch.lateness_s, std::max(0.0, batch.time - batch.unseen_s - due));
  }
}

// The server runs at another speed if its quickest frames drift the same way in three stretches running.
void Arrivals::follow_speed(const Batch& batch) {
  const bool stretch_over =
      batch.time - stretch_began_ >= speed_stretch_s && batches_in_stretch_ >= least_batches_in_stretch;
  if (!marks_.empty() && !stretch_over) {
    ++batches_in_stretch_;
    if (origin_by(batch) < origin_by(marks_.back())) marks_.back() = batch;
    return;
  }
  if (marks_.size() == marks_compared) {
    const auto drifts = [this](double sign) {
      const auto steady = [&](const Batch& earlier, const Batch& later) {
        return sign * (origin_by(later) - origin_by(earlier)) <= least_speed_change * speed_stretch_s;
      };
      return std::ranges::adjacent_find(marks_, steady) == marks_.end();
    };
    if (drifts(1) || drifts(-1)) {
      // The first stretch may hold some of the old speed.
      const double measured =
          (marks_.back().time - marks_[1].time) / static_cast<double>(marks_.back().last - marks_[1].last);
      const bool nominal = std::abs((measured / nominal_step_s_) - 1) < 2 * least_speed_change;
      const double step_s = nominal ? nominal_step_s_
                                    : std::clamp(measured, nominal_step_s_ / max_speed_ratio,
                                                 nominal_step_s_ * max_speed_ratio);
      if (std::exchange(step_s_, step_s) != step_s) {
        batches_.clear();
        recent_ = 0;
      }
    }
    marks_.pop_front();
  }
  marks_.push_back(batch);
  stretch_began_ = batch.time;
  batches_in_stretch_ = 1;
}

std::optional<double> Arrivals::edge(Instant now) const {
  if (recent_ == 0) return std::nullopt;
  return (in_seconds(now.time_since_epoch()) - origin_) / step_s_;
}

double Arrivals::lateness_s() const {
  // One mishap alone is never believed, nor one in 400 beyond that.
  const std::size_t passed_over = 1 + (batches_.size() / 400);
  const double most = max_lateness_s();
  std::vector<double> late;
  late.reserve(batches_.size());
  for (const Batch& batch : batches_) {
    if (batch.lateness_s <= most) late.push_back(batch.lateness_s);
  }
  if (late.size() <= passed_over) return 0;
  const auto chosen = late.begin() + static_cast<std::ptrdiff_t>(passed_over);
  std::ranges::nth_element(late, chosen, std::greater{});
  return *chosen;
}

double Arrivals::max_lateness_s() const {
  return std::max(longest_hidden_wait_s, longest_hidden_wait_steps * step_s_);
}

}  // namespace muster::client

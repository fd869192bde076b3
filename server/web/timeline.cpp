#include "server/web/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "replay/track_player.hpp"
#include "server/web/match_json.hpp"

namespace muster::web {
namespace {

constexpr std::size_t max_samples = 720;
constexpr std::size_t max_fights = 100;
constexpr std::uint32_t least_losses_of_a_fight = 3;
// About a screen's width, in world units.
constexpr double fight_radius = 700;
constexpr Tick longest_lull = 300;
// A siege is marked once a minute.
constexpr Tick longest_fight = 1800;

Json figures_json(const std::vector<SeatFigures>& seats) {
  Json all = Json::array();
  for (const SeatFigures& seat : seats) {
    all.push_back({{"metal_income", seat.metal_income},
                   {"energy_income", seat.energy_income},
                   {"army_value", seat.army_value},
                   {"units", seat.units},
                   {"kills", seat.kills}});
  }
  return all;
}

}  // namespace

bool Timeline::Fight::is_over_by(Tick tick) const {
  return tick > last_tick + longest_lull || tick > first_tick + longest_fight;
}

Result<> Timeline::extend(replay::Reader& reader, const protocol::Game& game, const GameGuide& guide,
                          Tick last_shown) {
  auto track = replay::TrackPlayer::open(reader, game);
  if (!track) return pass_on(track);
  if (!latest_ || latest_->tick > last_shown) {
    *this = {};
    note(Sample{0, guide.figures(track->view())});
  } else if (auto resumed = track->seek(latest_->tick); !resumed) {
    return resumed;
  }
  while (track->step().value_or(nullptr) != nullptr && track->tick() <= last_shown) {
    for (const Loss& loss : guide.losses(track->view())) note(loss);
    note(Sample{track->tick(), guide.figures(track->view())});
  }
  return {};
}

void Timeline::note(Sample sample) {
  if (samples_.empty() || sample.tick >= samples_.back().tick + ticks_per_sample_) samples_.push_back(sample);
  latest_ = std::move(sample);
  if (samples_.size() < max_samples) return;
  for (std::size_t kept = 1; kept < max_samples / 2; ++kept) samples_[kept] = std::move(samples_[2 * kept]);
  samples_.resize(max_samples / 2);
  ticks_per_sample_ *= 2;
}

void Timeline::note(const Loss& loss) {
  const auto is_over = [&](const Fight& fight) { return fight.is_over_by(loss.tick); };
  std::ranges::copy_if(open_fights_, std::back_inserter(past_fights_), is_over);
  std::erase_if(open_fights_, is_over);
  if (past_fights_.size() > 2 * max_fights) keep_largest(past_fights_);

  const auto near = std::ranges::find_if(open_fights_, [&](const Fight& fight) {
    return std::hypot(fight.x - loss.x, fight.z - loss.z) <= fight_radius;
  });
  Fight& fight = near != open_fights_.end() ? *near : open_fights_.emplace_back(Fight{loss.tick});
  fight.last_tick = loss.tick;
  ++fight.losses;
  fight.x += (loss.x - fight.x) / fight.losses;
  fight.z += (loss.z - fight.z) / fight.losses;
}

void Timeline::keep_largest(std::vector<Fight>& fights) {
  std::erase_if(fights, [](const Fight& fight) { return fight.losses < least_losses_of_a_fight; });
  std::ranges::stable_sort(fights, std::greater{}, &Fight::losses);
  fights.resize(std::min(fights.size(), max_fights));
  std::ranges::stable_sort(fights, {}, &Fight::first_tick);
}

Bytes Timeline::json() const {
  Json samples = Json::array();
  const auto add = [&](const Sample& sample) {
    samples.push_back({{"tick", sample.tick}, {"seats", figures_json(sample.seats)}});
  };
  std::ranges::for_each(samples_, add);
  if (latest_ && latest_->tick > samples_.back().tick) add(*latest_);

  std::vector<Fight> largest = past_fights_;
  largest.insert(largest.end(), open_fights_.begin(), open_fights_.end());
  keep_largest(largest);
  Json fights = Json::array();
  for (const Fight& fight : largest) {
    fights.push_back({{"tick", fight.first_tick},
                      {"x", std::lround(fight.x)},
                      {"z", std::lround(fight.z)},
                      {"losses", fight.losses}});
  }
  return json_text({{"samples", std::move(samples)}, {"fights", std::move(fights)}});
}

}  // namespace muster::web

#include "server/history.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

namespace muster::server {

Checkpoint Checkpoint::of(v1::Snapshot snapshot) {
  const Tick tick = snapshot.tick();
  snapshot.clear_keyframe();
  v1::Bulk bulk;
  *bulk.mutable_snapshot() = std::move(snapshot);
  return {tick, protocol::pack(bulk)};
}

Result<protocol::MatchState> Excerpt::rebuild(const protocol::Game& game, const v1::Launch& launch) const {
  auto state = protocol::MatchState::launch(game, launch);
  if (!state) return state;
  const auto loaded = protocol::unpack(*checkpoint.snapshot).and_then([&](const v1::Bulk& bulk) {
    return state->load(bulk.snapshot());
  });
  if (!loaded) return pass_on(loaded);
  for (const SharedFrame& frame : frames) {
    if (const auto followed = state->follow(*frame); !followed) return pass_on(followed);
  }
  return state;
}

Tick ticks_in(std::uint32_t seconds, const v1::Launch& launch) {
  return static_cast<Tick>((std::uint64_t{seconds} * 1'000'000 + launch.tick_us() - 1) / launch.tick_us());
}

Tick watcher_delay_ticks(const v1::Launch& launch) {
  return ticks_in(launch.settings().watcher_delay_s(), launch);
}

void History::restore(std::vector<v1::Snapshot> checkpoints, std::vector<v1::Frame> frames) {
  for (v1::Snapshot& snapshot : checkpoints) checkpoints_.push_back(Checkpoint::of(std::move(snapshot)));
  for (v1::Frame& frame : frames) add(std::make_shared<const v1::Frame>(std::move(frame)));
}

void History::add(Checkpoint checkpoint) {
  assert(checkpoints_.empty() || checkpoint.tick == last_tick());
  checkpoints_.push_back(std::move(checkpoint));
  while (checkpoints_.size() > 1 && last_tick() - checkpoints_[1].tick >= ticks_to_keep_) {
    frames_.erase(frames_.begin(), frames_.begin() + (checkpoints_[1].tick - first_tick()));
    checkpoints_.pop_front();
  }
}

Excerpt History::excerpt_to(Tick tick) const {
  assert(holds(tick));
  const Checkpoint& latest = *std::prev(std::ranges::upper_bound(checkpoints_, tick, {}, &Checkpoint::tick));
  return {latest, frames_between(latest.tick, tick)};
}

std::vector<SharedFrame> History::frames_between(Tick after, Tick through) const {
  assert(holds(after) && holds(through) && after <= through);
  return {frames_.begin() + (after - first_tick()), frames_.begin() + (through - first_tick())};
}

}  // namespace muster::server

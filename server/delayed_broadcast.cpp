#include "server/delayed_broadcast.hpp"

#include <utility>

#include "server/games.hpp"

namespace muster::server {
namespace {

using Supplies = Result<std::vector<Supply>>;

}  // namespace

void DelayedBroadcast::advance(Instant now, Tick allowed) {
  if (busy_) return;
  if (audience_.members().empty() || (copy_ && !history_.holds(copy_->state.tick()))) {
    copy_.reset();
    audience_.cut_all_adrift();
  }
  if (copy_ && copy_->state.tick() < allowed) {
    follow(now, allowed);
  } else if (audience_.wants_snapshot(now) && copy_) {
    work({},
         [this, demand = audience_.demand(now)] { return Supplies({copy_->studio.between_ticks(demand)}); });
  } else if (audience_.wants_snapshot(now)) {
    rebuild(now, allowed);
  }
}

// The job returns a supply for each of the frames, or a single one if there is none.
template <class Job>
void DelayedBroadcast::work(std::vector<SharedFrame> frames, Job job) {
  busy_ = true;
  context_.workers.compute(
      std::move(job), [this, frames = std::move(frames)](Instant now, const Supplies& supplies) {
        busy_ = false;
        if (!supplies) {
          context_.log.error("delayed_copy_failed", {{"reason", supplies.error().message}});
          audience_.close_all({v1::Goodbye::REASON_ROOM_CLOSED, supplies.error().message});
          copy_.reset();
          return;
        }
        for (std::size_t index = 0; index < supplies->size(); ++index) {
          if (!frames.empty()) audience_.publish(now, (*supplies)[index].tick, *frames[index]);
          audience_.deliver(now, (*supplies)[index]);
        }
      });
}

void DelayedBroadcast::rebuild(Instant now, Tick tick) {
  work({}, [this, excerpt = history_.excerpt_to(tick), demand = audience_.demand(now)]() -> Supplies {
    auto state = excerpt.rebuild(game_of(context_, launch_), launch_);
    if (!state) return pass_on(state);
    copy_ = std::make_unique<Copy>(std::move(*state), secret_);
    return Supplies({copy_->studio.between_ticks(demand)});
  });
}

void DelayedBroadcast::follow(Instant now, Tick through) {
  const std::vector<SharedFrame> frames = history_.frames_between(copy_->state.tick(), through);
  work(frames, [this, frames, demand = audience_.demand(now)]() -> Supplies {
    const Demand views_only{demand.views, {}};
    std::vector<Supply> supplies;
    for (const SharedFrame& frame : frames) {
      if (const auto followed = copy_->state.follow(*frame); !followed) return pass_on(followed);
      supplies.push_back(copy_->studio.after_tick(&frame == &frames.back() ? demand : views_only));
    }
    return supplies;
  });
}

}  // namespace muster::server

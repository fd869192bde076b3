#include "games/frontline/seats/brain_worker.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace muster::frontline {

void BrainWorker::want_turn() {
  const std::scoped_lock lock(mutex_);
  wanted_.turn = true;
}

void BrainWorker::want_save() {
  const std::scoped_lock lock(mutex_);
  wanted_.save = true;
}

void BrainWorker::send_to(protocol::Thinkers& thinkers) {
  {
    const std::scoped_lock lock(mutex_);
    if ((!wanted_.turn && !wanted_.save) || std::exchange(sent_, true)) return;
  }
  thinkers.run([weak = weak_from_this()] {
    const auto self = weak.lock();
    if (!self) return;
    const Instant begun = read_clock();
    self->work();
    const std::scoped_lock lock(self->mutex_);
    self->outcome_.time += read_clock() - begun;
    self->sent_ = false;
  });
}

BrainWorker::Outcome BrainWorker::take_outcome() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(outcome_, {});
}

std::optional<std::string> BrainWorker::last_save() const {
  const std::scoped_lock lock(mutex_);
  return last_save_;
}

void BrainWorker::work(sim::Random* shared) {
  const std::scoped_lock working(working_);
  std::unique_lock lock(mutex_);
  const Wanted wanted = std::exchange(wanted_, {});
  lock.unlock();

  std::vector<ai::brain::Thoughts> turns;
  std::optional<std::string> saved;
  if (wanted.turn) turns.push_back(brain_.think(shared));
  if (wanted.save && !brain_.failure()) {
    saved = brain_.save();
    // Only a turn tells of a failure, and a sleeping brain's next may be far off.
    if (brain_.failure()) turns.push_back(brain_.think());
  }

  lock.lock();
  std::ranges::move(turns, std::back_inserter(outcome_.turns));
  if (saved && !brain_.failure()) last_save_ = std::move(saved);
}

}  // namespace muster::frontline

#include "server/thinker_pool.hpp"

#include <algorithm>
#include <utility>

namespace muster::server {

unsigned ThinkerPool::usual_threads() {
  return std::clamp(std::thread::hardware_concurrency() / 2, 2U, 16U);
}

ThinkerPool::ThinkerPool(unsigned threads) {
  threads_.reserve(threads);
  while (threads_.size() < threads) threads_.emplace_back([this] { work(); });
}

ThinkerPool::~ThinkerPool() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  wake_.notify_all();
}

void ThinkerPool::run(std::function<void()> job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  wake_.notify_one();
}

void ThinkerPool::work() {
  for (;;) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
  }
}

}  // namespace muster::server

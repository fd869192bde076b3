#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "protocol/game.hpp"

namespace muster::server {

// Runs jobs in the order of their coming. A computer player has one job here at a time, so the queue is no
// longer than there are seats, and each gets its turn.
class ThinkerPool final : public protocol::Thinkers {
 public:
  // Half the cores, which leaves the rest to the ticks; but two, so that one slow script holds up no other.
  static unsigned usual_threads();

  explicit ThinkerPool(unsigned threads = usual_threads());
  // Waits for the jobs that are running, and drops the rest.
  ~ThinkerPool() override;

  void run(std::function<void()> job) override;

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> jobs_;
  bool stopping_ = false;
  std::vector<std::jthread> threads_;  // Last, so that they are joined while the rest lives.
};

}  // namespace muster::server

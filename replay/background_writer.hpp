#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "protocol/limits.hpp"
#include "replay/sink.hpp"

namespace muster::replay {

// One thread that does the disk's waiting for every match. If the disk fails, or falls so far behind that
// the queue fills, that replay stops at a whole chunk, its owner is told once, and the match goes on.
class BackgroundWriter {
 public:
  using Open = std::function<Result<std::unique_ptr<Sink>>()>;
  // Called on the writer's thread, or on the one that appends.
  using OnFailure = std::function<void(const Error&)>;

  explicit BackgroundWriter(std::size_t max_queued_bytes = 64 * protocol::mib);
  // Writes what is queued first. The sinks must be gone by now.
  ~BackgroundWriter();

  // A sink that never blocks. `open` too runs on the writer's thread.
  std::unique_ptr<Sink> add(Open open, OnFailure on_failure);

 private:
  class QueuedSink;
  struct Task {
    std::function<void()> run;
    std::size_t bytes = 0;
  };

  bool enqueue(Task task);
  void work();

  std::size_t max_queued_bytes_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  std::size_t queued_bytes_ = 0;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace muster::replay

#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "protocol/limits.hpp"
#include "protocol/time.hpp"
#include "replay/disk.hpp"

namespace muster::replay {

struct WriterLimits {
  // Over all replays. Past it, the one with the most waiting is abandoned.
  std::size_t max_queued_bytes = 64 * protocol::mib;
  // Past it, the oldest posted task is dropped. Only a disk that blocks for a long time gets there.
  std::size_t max_posted_tasks = 4096;
  Duration retry_after = std::chrono::seconds(1);
  Duration stalled_after = std::chrono::seconds(2);
  std::function<Instant()> clock = read_clock;
};

// One thread that does the disk's waiting for every match. A replay whose disk fails keeps its bytes and is
// tried again, while the others go on. Its OnChange may be called after its sink is gone.
class BackgroundWriter final : public Disk {
 public:
  explicit BackgroundWriter(WriterLimits limits = {});
  // Writes what is queued first, and abandons what fails one last attempt. The sinks must be gone by now.
  ~BackgroundWriter() override;

  // `open` runs on the writer's thread, and again later if it fails.
  std::unique_ptr<Sink> add(Open open, OnChange on_change) override;
  void post(std::function<void()> task) override;

 private:
  class QueuedSink;
  struct Operation;
  struct Replay;
  using Lock = std::unique_lock<std::mutex>;
  // One operation of a replay, or else a posted task.
  struct Turn {
    std::shared_ptr<Replay> replay{};
    std::function<void()> task{};
  };

  Result<> submit(const std::shared_ptr<Replay>& replay, Operation operation);
  void enqueue(const std::shared_ptr<Replay>& replay, Operation operation);
  void make_room(const std::shared_ptr<Replay>& replay, std::size_t bytes);
  void abandon(const std::shared_ptr<Replay>& replay, const Error& cause);
  void change(const std::shared_ptr<Replay>& replay, Durability durability, const Error& cause);
  void announce(Lock& lock);

  void work();
  std::optional<Instant> schedule_retries();
  void take_turn(Lock& lock);
  void perform_next(const std::shared_ptr<Replay>& replay, Lock& lock);
  void unlocked(Lock& lock, const std::function<void()>& work);

  WriterLimits limits_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::shared_ptr<Replay>> replays_;
  std::deque<Turn> turns_;
  std::size_t queued_bytes_ = 0;
  std::size_t posted_tasks_ = 0;
  std::optional<Instant> busy_since_;
  std::deque<std::function<void()>> announcements_;
  bool announcing_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace muster::replay

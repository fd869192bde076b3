#include "replay/background_writer.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace muster::replay {

struct BackgroundWriter::Operation {
  enum class Kind { open, append, sync, close };

  Kind kind;
  Bytes bytes{};

  // Syncs count for something too, or they could pile up without limit.
  std::size_t cost() const { return bytes.size() + sizeof(Operation); }
};

struct BackgroundWriter::Replay {
  Open open;
  OnChange on_change;
  std::unique_ptr<Sink> sink{};  // The writer's thread alone touches it.
  std::atomic<std::uint64_t> durable_bytes = 0;

  // The writer's mutex guards these.
  std::deque<Operation> waiting{};
  std::size_t waiting_bytes = 0;
  std::optional<Instant> retry_at{};
  Durability durability = Durability::restored;
  Error cause{};

  bool abandoned() const { return durability == Durability::abandoned; }

  Result<> perform(const Operation& operation) {
    switch (operation.kind) {
      case Operation::Kind::open:
        return open().map([&](std::unique_ptr<Sink> opened) { sink = std::move(opened); });
      case Operation::Kind::append:
        return sink->append(operation.bytes).map([&] { durable_bytes = sink->durable_bytes(); });
      case Operation::Kind::sync: return sink->sync().map([&] { durable_bytes = sink->durable_bytes(); });
      case Operation::Kind::close: sink.reset();
    }
    return {};
  }
};

class BackgroundWriter::QueuedSink final : public Sink {
 public:
  QueuedSink(BackgroundWriter& writer, std::shared_ptr<Replay> replay)
      : writer_(writer), replay_(std::move(replay)) {}

  // Closing a file can block too.
  ~QueuedSink() override {
    const Lock lock(writer_.mutex_);
    if (!replay_->abandoned()) writer_.enqueue(replay_, {Operation::Kind::close});
  }

  Result<> append(Bytes bytes) override {
    return writer_.submit(replay_, {Operation::Kind::append, std::move(bytes)});
  }
  Result<> sync() override { return writer_.submit(replay_, {Operation::Kind::sync}); }
  std::uint64_t durable_bytes() const override { return replay_->durable_bytes; }

 private:
  BackgroundWriter& writer_;
  std::shared_ptr<Replay> replay_;
};

BackgroundWriter::BackgroundWriter(WriterLimits limits)
    : limits_(std::move(limits)), thread_([this] { work(); }) {}

BackgroundWriter::~BackgroundWriter() {
  {
    const Lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

std::unique_ptr<Sink> BackgroundWriter::add(Open open, OnChange on_change) {
  auto replay = std::make_shared<Replay>();
  replay->open = std::move(open);
  replay->on_change = std::move(on_change);
  const Lock lock(mutex_);
  replays_.push_back(replay);
  enqueue(replay, {Operation::Kind::open});
  return std::make_unique<QueuedSink>(*this, std::move(replay));
}

void BackgroundWriter::post(std::function<void()> task) {
  // Declared before the lock, since what a task holds may be a sink, whose destructor takes the lock.
  std::function<void()> dropped;
  const Lock lock(mutex_);
  turns_.push_back({.task = std::move(task)});
  if (++posted_tasks_ > limits_.max_posted_tasks) {
    const auto oldest = std::ranges::find(turns_, nullptr, &Turn::replay);
    dropped = std::move(oldest->task);
    turns_.erase(oldest);
    --posted_tasks_;
  }
  changed_.notify_one();
}

Result<> BackgroundWriter::submit(const std::shared_ptr<Replay>& replay, Operation operation) {
  Lock lock(mutex_);
  // The writer's thread cannot say that it is stuck. Whichever file holds it up, this one waits too.
  if (busy_since_ && limits_.clock() - *busy_since_ > limits_.stalled_after) {
    change(replay, Durability::suspended,
           {fmt::format("the disk has taken over {:g} s for one write", in_seconds(limits_.stalled_after))});
  }
  make_room(replay, operation.cost());
  Result<> outcome;
  if (replay->abandoned()) {
    outcome = tl::unexpected(replay->cause);
  } else {
    enqueue(replay, std::move(operation));
  }
  announce(lock);
  return outcome;
}

void BackgroundWriter::enqueue(const std::shared_ptr<Replay>& replay, Operation operation) {
  queued_bytes_ += operation.cost();
  replay->waiting_bytes += operation.cost();
  replay->waiting.push_back(std::move(operation));
  if (!replay->retry_at) turns_.push_back({replay});
  changed_.notify_one();
}

// The replay that filled the queue pays, rather than the next one to come along.
void BackgroundWriter::make_room(const std::shared_ptr<Replay>& replay, std::size_t bytes) {
  while (!replay->abandoned() && queued_bytes_ + bytes > limits_.max_queued_bytes) {
    const std::shared_ptr<Replay> largest = std::ranges::max(replays_, {}, [&](const auto& one) {
      return one->abandoned() ? 0 : one->waiting_bytes + (one == replay ? bytes : 0);
    });
    abandon(largest, {"the disk is too far behind"});
  }
}

void BackgroundWriter::abandon(const std::shared_ptr<Replay>& replay, const Error& cause) {
  change(replay, Durability::abandoned, cause);
  queued_bytes_ -= std::exchange(replay->waiting_bytes, 0);
  replay->waiting.clear();
  replay->retry_at.reset();
  std::erase_if(turns_, [&](const Turn& turn) { return turn.replay == replay; });
  enqueue(replay, {Operation::Kind::close});
}

void BackgroundWriter::change(const std::shared_ptr<Replay>& replay, Durability durability,
                              const Error& cause) {
  if (replay->abandoned() || replay->durability == durability) return;
  replay->durability = durability;
  replay->cause = cause;
  announcements_.emplace_back([replay, durability, cause] { replay->on_change(durability, cause); });
}

// One thread at a time, so that changes are heard in order, and without the lock, so that a listener may
// post.
void BackgroundWriter::announce(Lock& lock) {
  if (std::exchange(announcing_, true)) return;
  while (!announcements_.empty()) {
    auto announcement = std::move(announcements_.front());
    announcements_.pop_front();
    lock.unlock();
    std::exchange(announcement, nullptr)();
    lock.lock();
  }
  announcing_ = false;
}

void BackgroundWriter::work() {
  Lock lock(mutex_);
  for (;;) {
    const std::optional<Instant> next_retry = schedule_retries();
    if (!turns_.empty()) {
      take_turn(lock);
      announce(lock);
    } else if (stopping_) {
      return;
    } else if (next_retry) {
      changed_.wait_for(lock, *next_retry - limits_.clock());
    } else {
      changed_.wait(lock);
    }
  }
}

// Returns when the next one is due.
std::optional<Instant> BackgroundWriter::schedule_retries() {
  std::optional<Instant> next;
  for (const auto& replay : replays_) {
    if (!replay->retry_at) continue;
    if (stopping_ || *replay->retry_at <= limits_.clock()) {
      replay->retry_at.reset();
      turns_.insert(turns_.end(), replay->waiting.size(), Turn{replay});
    } else {
      next = std::min(next.value_or(never), *replay->retry_at);
    }
  }
  return next;
}

void BackgroundWriter::take_turn(Lock& lock) {
  Turn turn = std::move(turns_.front());
  turns_.pop_front();
  if (turn.replay) {
    perform_next(turn.replay, lock);
  } else {
    --posted_tasks_;
    unlocked(lock, [&] { std::exchange(turn.task, nullptr)(); });
  }
}

void BackgroundWriter::perform_next(const std::shared_ptr<Replay>& replay, Lock& lock) {
  Operation operation = std::move(replay->waiting.front());
  replay->waiting.pop_front();
  replay->waiting_bytes -= operation.cost();
  Result<> outcome;
  unlocked(lock, [&] { outcome = replay->perform(operation); });

  if (!outcome && !replay->abandoned()) {
    replay->waiting_bytes += operation.cost();
    replay->waiting.push_front(std::move(operation));
    if (stopping_) {
      abandon(replay, outcome.error());
    } else {
      change(replay, Durability::suspended, outcome.error());
      replay->retry_at = limits_.clock() + limits_.retry_after;
      std::erase_if(turns_, [&](const Turn& turn) { return turn.replay == replay; });
    }
    return;
  }
  queued_bytes_ -= operation.cost();
  if (replay->waiting.empty()) change(replay, Durability::restored, replay->cause);
  if (operation.kind == Operation::Kind::close) std::erase(replays_, replay);
}

void BackgroundWriter::unlocked(Lock& lock, const std::function<void()>& work) {
  busy_since_ = limits_.clock();
  lock.unlock();
  work();
  lock.lock();
  busy_since_.reset();
}

}  // namespace muster::replay

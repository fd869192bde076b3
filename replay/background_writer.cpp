#include "replay/background_writer.hpp"

#include <atomic>
#include <utility>

namespace muster::replay {
namespace {

struct Destination {
  BackgroundWriter::OnFailure on_failure;
  std::atomic<bool> reported = false;
  std::unique_ptr<Sink> sink{};  // The writer's thread alone touches it. Null after a failure.

  void report(const Error& error) {
    if (!reported.exchange(true)) on_failure(error);
  }

  void check(const Result<>& outcome) {
    if (outcome) return;
    sink.reset();
    report(outcome.error());
  }
};

}  // namespace

class BackgroundWriter::QueuedSink final : public Sink {
 public:
  QueuedSink(BackgroundWriter& writer, std::shared_ptr<Destination> destination)
      : writer_(writer), destination_(std::move(destination)) {}

  ~QueuedSink() override {
    // Closing a file can block too.
    writer_.enqueue({[to = destination_] { to->sink.reset(); }});
  }

  Result<> append(Bytes bytes) override {
    const std::size_t size = bytes.size();
    auto write = [to = destination_, bytes = std::move(bytes)]() mutable {
      if (to->sink) to->check(to->sink->append(std::move(bytes)));
    };
    if (writer_.enqueue({std::move(write), size})) return {};
    const Error error{"the disk is too far behind"};
    destination_->report(error);
    return tl::unexpected(error);
  }

  Result<> finish() override {
    writer_.enqueue({[to = destination_] {
      if (to->sink) to->check(to->sink->finish());
    }});
    return {};
  }

 private:
  BackgroundWriter& writer_;
  std::shared_ptr<Destination> destination_;
};

BackgroundWriter::BackgroundWriter(std::size_t max_queued_bytes)
    : max_queued_bytes_(max_queued_bytes), thread_([this] { work(); }) {}

BackgroundWriter::~BackgroundWriter() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

std::unique_ptr<Sink> BackgroundWriter::add(Open open, OnFailure on_failure) {
  auto destination = std::make_shared<Destination>();
  destination->on_failure = std::move(on_failure);
  enqueue({[to = destination, open = std::move(open)] {
    to->check(open().map([&](std::unique_ptr<Sink> sink) { to->sink = std::move(sink); }));
  }});
  return std::make_unique<QueuedSink>(*this, std::move(destination));
}

bool BackgroundWriter::enqueue(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    if (queued_bytes_ + task.bytes > max_queued_bytes_) return false;
    queued_bytes_ += task.bytes;
    tasks_.push_back(std::move(task));
  }
  changed_.notify_one();
  return true;
}

void BackgroundWriter::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task.run();
    lock.lock();
    queued_bytes_ -= task.bytes;
  }
}

}  // namespace muster::replay

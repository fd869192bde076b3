#include "server/web/worker.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace muster::web {

Worker::Worker(boost::asio::io_context& io, std::size_t max_waiting) : io_(io), max_waiting_(max_waiting) {}

bool Worker::enqueue(Job job) {
  const std::scoped_lock lock(mutex_);
  if (waiting_.size() >= max_waiting_) return false;
  waiting_.push_back(std::move(job));
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  changed_.notify_one();
  return true;
}

std::optional<Worker::Job> Worker::next_job(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop, [this] { return !waiting_.empty(); });
  if (stop.stop_requested()) return std::nullopt;
  Job job = std::move(waiting_.front());
  waiting_.pop_front();
  return job;
}

void Worker::run(const std::stop_token& stop) {
  while (auto job = next_job(stop)) {
    job->work();
    // What `then` holds belongs to the server's thread, so none of it may stay here.
    boost::asio::post(io_, std::exchange(job->then, nullptr));
  }
}

}  // namespace muster::web

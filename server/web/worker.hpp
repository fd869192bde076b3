#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace muster::web {

// A thread that waits for files and simulations, so that the server's does not. It starts with the first job.
// Its end finishes the job in hand and drops the others.
class Worker {
 public:
  Worker(boost::asio::io_context& io, std::size_t max_waiting);

  // `then` is given the work's result, on the server's thread. False if too many jobs wait.
  template <class Work, class Then>
  bool post(Work work, Then then) {
    auto result = std::make_shared<std::optional<decltype(work())>>();
    return enqueue({[result, work = std::move(work)] { result->emplace(work()); },
                    [result, then = std::move(then)] { then(std::move(**result)); }});
  }

 private:
  struct Job {
    std::function<void()> work;
    std::function<void()> then;
  };

  bool enqueue(Job job);
  std::optional<Job> next_job(const std::stop_token& stop);
  void run(const std::stop_token& stop);

  boost::asio::io_context& io_;
  std::size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> waiting_;
  std::jthread thread_;
};

}  // namespace muster::web

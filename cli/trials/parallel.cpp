#include "cli/trials/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "cli/terminal.hpp"

namespace muster::cli {
namespace {

struct TrialTally {
  std::atomic<std::size_t> begun = 0;
  std::atomic<std::size_t> finished = 0;
  std::atomic<std::size_t> faults = 0;
  std::atomic<bool> broken = false;
};

std::string progress_text(const TrialTally& tally, std::size_t count, Duration spent) {
  const std::size_t finished = tally.finished;
  std::string text = fmt::format("{} of {} matches, {} failed", finished, count, tally.faults.load());
  if (finished == 0) return text;
  const auto left_s =
      std::llround(in_seconds(spent) * static_cast<double>(count - finished) / static_cast<double>(finished));
  return fmt::format("{}, about {}:{:02} left", text, left_s / 60, left_s % 60);
}

}  // namespace

Result<> play_in_parallel(std::size_t count, std::optional<std::uint32_t> jobs,
                          const std::function<Result<Played>(std::size_t index)>& play) {
  TrialTally tally;
  const auto work = [&]() -> Result<> {
    for (std::size_t index = tally.begun++; index < count && !tally.broken && !interrupted();
         index = tally.begun++) {
      const auto played = play(index);
      if (!played) {
        tally.broken = true;
        return pass_on(played);
      }
      ++tally.finished;
      if (*played == Played::with_fault) ++tally.faults;
    }
    return {};
  };
  const Instant begun = read_clock();
  std::vector<std::future<Result<>>> workers(
      std::min<std::size_t>(count, jobs.value_or(std::max(1U, std::thread::hardware_concurrency()))));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);

  ProgressLine progress;
  Result<> status;
  for (auto& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      if (progress.due()) progress.show_text(progress_text(tally, count, read_clock() - begun));
    }
    if (const Result<> worked = worker.get(); status) status = worked;
  }
  return status;
}

}  // namespace muster::cli

#include "cli/terminal.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

namespace muster::cli {
namespace {

constexpr Duration progress_interval = std::chrono::milliseconds(200);
constexpr std::string_view erase_line = "\r\x1B[K";

// `timeout` and some shells signal both the process and its group, so one interrupt can arrive twice.
constexpr Duration echo_time = std::chrono::milliseconds(500);

std::atomic<Instant> first_interrupt = never;
static_assert(std::atomic<Instant>::is_always_lock_free, "a signal handler may take no lock");

void on_interrupt(int signal) {
  const Instant now = read_clock();
  Instant first = never;
  if (first_interrupt.compare_exchange_strong(first, now) || now - first < echo_time) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// There is nowhere left to report a failure.
void write_to_stderr(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

bool print(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
}

void tell(std::string_view line) {
  write_to_stderr(fmt::format("{}\n", line));
}

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
}

bool interrupted() {
  return first_interrupt.load() != never;
}

ProgressLine::ProgressLine()
    : next_(::isatty(STDERR_FILENO) == 1 ? read_clock() + progress_interval : never) {}

bool ProgressLine::due() {
  if (next_ == never || read_clock() < next_) return false;
  next_ = read_clock() + progress_interval;
  return true;
}

void ProgressLine::show(Tick tick, std::string_view detail) {
  show_text(fmt::format("tick {}  {}", tick, detail));
}

void ProgressLine::show_text(std::string_view text) {
  shown_ = true;
  write_to_stderr(fmt::format("{}{}", erase_line, text));
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) write_to_stderr(erase_line);
}

}  // namespace muster::cli

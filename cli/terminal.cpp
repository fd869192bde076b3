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

std::atomic<bool> interrupt_seen = false;

void on_interrupt(int signal) {
  interrupt_seen = true;
  std::signal(signal, SIG_DFL);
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
  return interrupt_seen;
}

ProgressLine::ProgressLine()
    : next_(::isatty(STDERR_FILENO) == 1 ? read_clock() + progress_interval : never) {}

bool ProgressLine::due() {
  if (next_ == never || read_clock() < next_) return false;
  next_ = read_clock() + progress_interval;
  return true;
}

void ProgressLine::show(Tick tick, std::string_view detail) {
  shown_ = true;
  write_to_stderr(fmt::format("{}tick {}  {}", erase_line, tick, detail));
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) write_to_stderr(erase_line);
}

}  // namespace muster::cli

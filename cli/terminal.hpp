#pragma once

#include <string_view>

#include "protocol/ids.hpp"
#include "protocol/time.hpp"

namespace muster::cli {

// To standard output, at once.
bool print(std::string_view text);
// A line to standard error.
void tell(std::string_view line);

// From now on SIGINT and SIGTERM only set interrupted(), so that the verb can finish tidily. Another one,
// half a second or more after the first, ends the process.
void catch_interrupts();
bool interrupted();

// One line that rewrites itself, if standard error is a terminal.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  // True a few times a second, and never without a terminal.
  bool due();
  void show(Tick tick, std::string_view detail = {});
  void show_text(std::string_view text);
  void clear();

 private:
  Instant next_;
  bool shown_ = false;
};

}  // namespace muster::cli

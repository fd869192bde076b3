#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "protocol/result.hpp"

namespace muster::cli {

// Lines from a terminal, a pipe or a file, without ever waiting for one.
class InputLines {
 public:
  static constexpr std::size_t max_line_bytes = 4096;

  // Make it before opening anything: a descriptor that is closed would be given to the next socket.
  explicit InputLines(int descriptor);

  // Trimmed, and never blank. A line that is too long is a failure, and the next call goes on after it.
  Result<std::optional<std::string>> next();
  // No line will ever come.
  bool ended() const { return !open_ && buffer_.empty(); }
  bool is_terminal() const { return terminal_; }

 private:
  bool read_more();

  int descriptor_;
  bool open_;
  bool terminal_;
  std::string buffer_;
  bool skipping_ = false;
};

}  // namespace muster::cli

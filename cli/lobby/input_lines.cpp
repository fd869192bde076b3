#include "cli/lobby/input_lines.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <string_view>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "protocol/text.hpp"

namespace muster::cli {

InputLines::InputLines(int descriptor)
    : descriptor_(descriptor),
      open_(::fcntl(descriptor, F_GETFD) != -1),
      terminal_(::isatty(descriptor) == 1) {}

Result<std::optional<std::string>> InputLines::next() {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  // Endless input that has no line in it must not keep the caller from its match.
  for (int reads = 0; reads < 4;) {
    const std::size_t end = std::min(buffer_.find_first_of("\r\n"), buffer_.size());
    const bool whole = end < buffer_.size() || (!open_ && end > 0);
    if (!whole && end <= max_line_bytes) {
      if (!read_more()) break;
      ++reads;
      continue;
    }
    std::string line = buffer_.substr(0, end);
    buffer_.erase(0, end + 1);
    if (std::exchange(skipping_, !whole)) continue;
    if (end > max_line_bytes) return fail("a line of input is at most {} bytes long", max_line_bytes);
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    if (const std::string_view trimmed = trim(line); !trimmed.empty()) return std::string(trimmed);
  }
  return std::nullopt;
}

bool InputLines::read_more() {
  if (!open_) return false;
  // A job in the background would be stopped for reading its terminal.
  if (const pid_t foreground = terminal_ ? ::tcgetpgrp(descriptor_) : -1;
      foreground > 0 && foreground != ::getpgrp())
    return false;
  pollfd waiting{descriptor_, POLLIN, 0};
  if (::poll(&waiting, 1, 0) <= 0) return false;
  std::array<char, max_line_bytes> chunk{};
  const ssize_t count = ::read(descriptor_, chunk.data(), chunk.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return false;
  open_ = count > 0;
  if (open_) buffer_.append(chunk.data(), static_cast<std::size_t>(count));
  return true;
}

}  // namespace muster::cli

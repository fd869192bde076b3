#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/game.hpp"
#include "protocol/limits.hpp"

namespace muster::frontline {

// Makes a script's lines safe to show, and bounds them over a whole match.
class SeatLog {
 public:
  static constexpr std::size_t max_line_bytes = 8000;
  static constexpr std::uint64_t max_bytes = 4 * protocol::mib;
  // So that empty lines fill it too.
  static constexpr std::uint64_t bytes_per_line = 32;

  explicit SeatLog(std::uint64_t bytes_so_far = 0) : bytes_(bytes_so_far) {}

  // A stop is kept even when the log is full.
  void add(Tick tick, protocol::LogLine::Kind kind, std::string_view text);
  std::vector<protocol::LogLine> take() { return std::exchange(lines_, {}); }
  std::uint64_t bytes() const { return bytes_; }

 private:
  std::vector<protocol::LogLine> lines_;
  std::uint64_t bytes_;
};

}  // namespace muster::frontline

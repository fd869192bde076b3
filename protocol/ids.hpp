#pragma once

#include <cstdint>

namespace muster {

using Tick = std::uint32_t;
using OrderSequence = std::uint32_t;

enum class Checksum : std::uint64_t {};
enum class Seat : std::uint32_t {};
// One transport connection. Never reused.
enum class LinkId : std::uint64_t {};
// One run of the frame stream, from a snapshot onwards.
enum class FeedId : std::uint32_t { none = 0 };

constexpr std::uint64_t raw(Checksum checksum) {
  return static_cast<std::uint64_t>(checksum);
}
constexpr std::uint32_t raw(Seat seat) {
  return static_cast<std::uint32_t>(seat);
}
constexpr std::uint64_t raw(LinkId link) {
  return static_cast<std::uint64_t>(link);
}
constexpr std::uint32_t raw(FeedId feed) {
  return static_cast<std::uint32_t>(feed);
}

}  // namespace muster

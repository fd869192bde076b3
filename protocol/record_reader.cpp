#include "protocol/record_reader.hpp"

#include <cstdint>

namespace muster::protocol {

void RecordReader::append(BytesView bytes) {
  // Compacting only when half is dead keeps a long backlog linear.
  if (read_ >= unread_bytes()) {
    buffer_.erase(0, read_);
    read_ = 0;
  }
  buffer_.append(bytes);
}

Result<std::optional<BytesView>> RecordReader::next_record() {
  constexpr std::size_t max_prefix_bytes = 5;
  const BytesView unread = BytesView(buffer_).substr(read_);
  std::uint64_t length = 0;
  std::size_t prefix_bytes = 0;
  for (bool more = true; more; ++prefix_bytes) {
    if (prefix_bytes == max_prefix_bytes) return fail("a message's length is longer than 5 bytes");
    if (prefix_bytes == unread.size()) return std::nullopt;
    const auto byte = static_cast<std::uint8_t>(unread[prefix_bytes]);
    length |= std::uint64_t{byte & 0x7FU} << (7 * prefix_bytes);
    more = (byte & 0x80U) != 0;
  }
  if (length > max_record_bytes_) {
    return fail("a message of {} bytes is over the limit of {}", length, max_record_bytes_);
  }
  const auto size = static_cast<std::size_t>(length);
  if (unread.size() - prefix_bytes < size) return std::nullopt;
  read_ += prefix_bytes + size;
  return unread.substr(prefix_bytes, size);
}

}  // namespace muster::protocol

#pragma once

#include <cstddef>
#include <optional>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"
#include "protocol/wire.hpp"

namespace muster::protocol {

// Cuts a byte stream, however it arrives, into length-prefixed records.
class RecordReader {
 public:
  explicit RecordReader(std::size_t max_record_bytes) : max_record_bytes_(max_record_bytes) {}

  void append(BytesView bytes);
  std::size_t unread_bytes() const { return buffer_.size() - read_; }

  // Nothing until a whole record is there. An oversized one fails as soon as its length is known.
  template <class Message>
  Result<std::optional<Message>> next() {
    const auto record = next_record();
    if (!record) return pass_on(record);
    if (!*record) return std::nullopt;
    auto message = parse<Message>(**record);
    if (!message) return fail("a message is not a valid {}", Message{}.GetTypeName());
    return message;
  }

  // Unparsed, and valid until the next append().
  Result<std::optional<BytesView>> next_record();

 private:
  std::size_t max_record_bytes_;
  Bytes buffer_;
  std::size_t read_ = 0;
};

}  // namespace muster::protocol

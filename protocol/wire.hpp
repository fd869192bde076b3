#pragma once

#include <optional>
#include <string>

#include "protocol/bytes.hpp"

namespace google::protobuf {
class MessageLite;
}
namespace muster::v1 {
class Ending;
}

namespace muster::protocol {

// False too if its messages and lists would take over 64 MiB, beside the bytes that they hold.
bool parse_into(google::protobuf::MessageLite& message, BytesView bytes);

template <class Message>
std::optional<Message> parse(BytesView bytes) {
  Message message;
  if (!parse_into(message, bytes)) return std::nullopt;
  return message;
}

// The message behind its length as a varint: the unit of every stream. RecordReader takes them apart.
Bytes as_record(const google::protobuf::MessageLite& message);

// Its reason, as logs and JSON spell it: "decided", "tick_limit" and so on.
std::string name_of(const v1::Ending& ending);

}  // namespace muster::protocol

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <google/protobuf/message_lite.h>

#include "protocol/bytes.hpp"

// Every input is a list of numbered fields in the encoding of Protocol Buffers, as most of what it holds is.
// One mutator can therefore change a value at any depth and keep the lengths around it right.
namespace muster::fuzz {

struct Field {
  enum class Wire : std::uint8_t { varint = 0, fixed64 = 1, bytes = 2, fixed32 = 5 };

  std::uint32_t number = 0;
  Wire wire = Wire::varint;
  std::uint64_t value = 0;
  Bytes bytes{};
};

using Fields = std::vector<Field>;

// Takes it off the front.
std::optional<std::uint64_t> take_varint(BytesView& rest);
void append_varint(Bytes& out, std::uint64_t value);

// Nothing unless all the bytes are fields.
std::optional<Fields> split(BytesView bytes);
Bytes join(const Fields& fields);

Bytes field(std::uint32_t number, std::uint64_t value);
Bytes field(std::uint32_t number, BytesView bytes);
Bytes field(std::uint32_t number, const google::protobuf::MessageLite& message);

// The first with that number, or else an empty one.
Field find(const Fields& fields, std::uint32_t number);

// At any depth, puts `value` in each field that holds just the mark.
Bytes fill_in(BytesView bytes, BytesView mark, BytesView value);

}  // namespace muster::fuzz

#include "fuzz/fields.hpp"

#include <algorithm>

namespace muster::fuzz {
namespace {

// Above any of our schemas'. It keeps most text from passing for fields.
constexpr std::uint64_t highest_field_number = 40;

template <class Word>
std::optional<std::uint64_t> take_fixed(BytesView& rest) {
  if (rest.size() < sizeof(Word)) return std::nullopt;
  const Word word = read_little_endian<Word>(rest);
  rest.remove_prefix(sizeof(Word));
  return word;
}

std::optional<Field> take_field(BytesView& rest) {
  const auto tag = take_varint(rest);
  if (!tag || *tag >> 3U == 0 || *tag >> 3U > highest_field_number) return std::nullopt;
  Field taken{static_cast<std::uint32_t>(*tag >> 3U), static_cast<Field::Wire>(*tag & 7U)};
  std::optional<std::uint64_t> value;
  switch (taken.wire) {
    case Field::Wire::varint:
    case Field::Wire::bytes: value = take_varint(rest); break;
    case Field::Wire::fixed64: value = take_fixed<std::uint64_t>(rest); break;
    case Field::Wire::fixed32: value = take_fixed<std::uint32_t>(rest); break;
  }
  if (!value) return std::nullopt;
  if (taken.wire != Field::Wire::bytes) {
    taken.value = *value;
    return taken;
  }
  if (*value > rest.size()) return std::nullopt;
  taken.bytes = rest.substr(0, *value);
  rest.remove_prefix(*value);
  return taken;
}

}  // namespace

std::optional<std::uint64_t> take_varint(BytesView& rest) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !rest.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

void append_varint(Bytes& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<char>(value | 0x80U));
  out.push_back(static_cast<char>(value));
}

std::optional<Fields> split(BytesView bytes) {
  Fields fields;
  while (!bytes.empty()) {
    auto next = take_field(bytes);
    if (!next) return std::nullopt;
    fields.push_back(std::move(*next));
  }
  return fields;
}

Bytes join(const Fields& fields) {
  Bytes out;
  for (const Field& one : fields) {
    append_varint(out, (std::uint64_t{one.number} << 3U) | static_cast<std::uint64_t>(one.wire));
    switch (one.wire) {
      case Field::Wire::varint: append_varint(out, one.value); break;
      case Field::Wire::fixed64: append_little_endian(out, one.value); break;
      case Field::Wire::fixed32: append_little_endian(out, static_cast<std::uint32_t>(one.value)); break;
      case Field::Wire::bytes:
        append_varint(out, one.bytes.size());
        out += one.bytes;
        break;
    }
  }
  return out;
}

Bytes field(std::uint32_t number, std::uint64_t value) {
  return join({{number, Field::Wire::varint, value}});
}

Bytes field(std::uint32_t number, BytesView bytes) {
  return join({{number, Field::Wire::bytes, 0, Bytes(bytes)}});
}

Bytes field(std::uint32_t number, const google::protobuf::MessageLite& message) {
  return field(number, message.SerializeAsString());
}

Field find(const Fields& fields, std::uint32_t number) {
  const auto found = std::ranges::find(fields, number, &Field::number);
  return found == fields.end() ? Field{} : *found;
}

Bytes fill_in(BytesView bytes, BytesView mark, BytesView value) {
  if (bytes == mark) return Bytes(value);
  auto fields = bytes.find(mark) == BytesView::npos ? std::nullopt : split(bytes);
  if (!fields) return Bytes(bytes);
  for (Field& one : *fields) one.bytes = fill_in(one.bytes, mark, value);
  return join(*fields);
}

}  // namespace muster::fuzz

#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace muster {

// Protocol Buffers holds bytes in strings; doing the same saves a copy at every boundary.
using Bytes = std::string;
using BytesView = std::string_view;

inline const unsigned char* unsigned_data(BytesView bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline unsigned char* writable_data(Bytes& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

inline BytesView view_of(const void* data, std::size_t size) {
  return {static_cast<const char*>(data), size};
}

template <std::unsigned_integral T>
void append_little_endian(Bytes& out, T value) {
  for (std::size_t i = 0; i < sizeof(T); ++i) out.push_back(static_cast<char>(value >> (8 * i)));
}

// The caller has checked that the bytes are there.
template <std::unsigned_integral T>
T read_little_endian(BytesView bytes, std::size_t offset = 0) {
  T value = 0;
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    value |= static_cast<T>(T{static_cast<unsigned char>(bytes[offset + i])} << (8 * i));
  }
  return value;
}

}  // namespace muster

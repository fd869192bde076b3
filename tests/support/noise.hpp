#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

#include "protocol/bytes.hpp"

namespace muster::test {

// Bytes that do not compress, the same for the same seed.
inline Bytes noise(std::size_t size, std::uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  Bytes bytes;
  while (bytes.size() < size) append_little_endian<std::uint64_t>(bytes, random());
  bytes.resize(size);
  return bytes;
}

}  // namespace muster::test

#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace muster::sim {

// The 64-bit XXH3, with the widest vectors that this processor has. The result is the same with any.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed);

// What it chooses from. The second exists only in builds for x86.
std::uint64_t hash_portably(const char* bytes, std::size_t size, std::uint64_t seed);
std::uint64_t hash_with_avx2(const char* bytes, std::size_t size, std::uint64_t seed);

}  // namespace muster::sim

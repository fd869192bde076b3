#include "sim/state/hash.hpp"

// Inlined, so that the simulation builds for other processors without a library to link.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace muster::sim {

std::uint64_t hash_portably(const char* bytes, std::size_t size, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
#ifdef MUSTER_MAY_HAVE_AVX2
  if (__builtin_cpu_supports("avx2")) return hash_with_avx2(bytes.data(), bytes.size(), seed);
#endif
  return hash_portably(bytes.data(), bytes.size(), seed);
}

}  // namespace muster::sim

#include "sim/state/hash.hpp"

// This file alone is compiled for AVX2. It must call nothing inline that another file might: the linker could
// keep this copy for both.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace muster::sim {

std::uint64_t hash_with_avx2(const char* bytes, std::size_t size, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

}  // namespace muster::sim

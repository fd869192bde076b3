#include "sim/state/checksum.hpp"

// Inlined, so that the simulation builds for other processors without a library to link.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "sim/state/field_bytes.hpp"

namespace muster::sim {

std::uint64_t checksum(const State& state) {
  std::uint64_t hash = 0;
  // Each field's hash seeds the next, so differences cannot cancel.
  fields_in_use(state, [&](std::string_view, std::string_view, const auto& field) {
    const std::string_view bytes = bytes_of(cells_of(field));
    hash = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash);
  });
  return hash;
}

}  // namespace muster::sim

#include "sim/state/checksum.hpp"

#include "sim/state/field_bytes.hpp"
#include "sim/state/hash.hpp"

namespace muster::sim {

std::uint64_t checksum(const State& state) {
  std::uint64_t hash = 0;
  // Each field's hash seeds the next, so differences cannot cancel.
  fields_in_use(state, [&](std::string_view, std::string_view, const auto& field) {
    hash = hash_bytes(bytes_of(cells_of(field)), hash);
  });
  return hash;
}

}  // namespace muster::sim

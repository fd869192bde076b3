#pragma once

#include <cstddef>

#include "protocol/bytes.hpp"
#include "protocol/result.hpp"

namespace muster::protocol {

// One zstd frame that states its content size.
Bytes compress(BytesView plain);
Result<Bytes> decompress(BytesView packed, std::size_t max_bytes);

}  // namespace muster::protocol

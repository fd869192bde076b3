#include "protocol/compression.hpp"

#include <memory>
#include <stdexcept>

#include <zstd.h>

namespace muster::protocol {

Bytes compress(BytesView plain) {
  // Snapshots are compressed between two ticks, where time matters more than size.
  constexpr int level = 1;
  // Left unfilled, most of its pages are never touched.
  const std::size_t bound = ZSTD_compressBound(plain.size());
  const auto room = std::make_unique_for_overwrite<char[]>(bound);  // NOLINT(*-avoid-c-arrays)
  const std::size_t size = ZSTD_compress(room.get(), bound, plain.data(), plain.size(), level);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  return {room.get(), size};
}

Result<Bytes> decompress(BytesView packed, std::size_t max_bytes) {
  const auto stated = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (stated == ZSTD_CONTENTSIZE_ERROR || stated == ZSTD_CONTENTSIZE_UNKNOWN) {
    return fail("the data is not a zstd frame that states its size");
  }
  if (stated > max_bytes)
    return fail("the data unpacks to {} bytes, over the limit of {}", stated, max_bytes);
  Bytes plain(static_cast<std::size_t>(stated), '\0');
  const std::size_t size = ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) != 0) return fail("the data does not unpack: {}", ZSTD_getErrorName(size));
  return plain;
}

}  // namespace muster::protocol

#pragma once

#include <cstddef>
#include <vector>

#include "protocol/bulk.hpp"
#include "protocol/ids.hpp"

// A launch travels as an offer that lists its files by digest, and then as the files that a client lacks.
namespace muster::protocol {

inline constexpr std::size_t digest_bytes = 32;

// SHA-256.
Bytes digest_of(BytesView data);
bool is_as_listed(BytesView data, const v1::LaunchOffer::File& listed);

struct PackedLaunch {
  PackedBulk offer;
  // Without what would let a player work out the hidden part of the match.
  PackedBulk offer_under_fog;
  std::vector<PackedBulk> files;  // In the order of the offer.
};

PackedLaunch pack_launch(v1::Launch launch, Checksum at_tick_0);

}  // namespace muster::protocol

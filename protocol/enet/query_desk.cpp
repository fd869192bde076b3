#include "protocol/enet/query_desk.hpp"

#include <algorithm>
#include <utility>

#include "protocol/enet/query_datagram.hpp"
#include "protocol/identity.hpp"

namespace muster::protocol::enet {
namespace {

constexpr unsigned bucket_bits = 10;

}  // namespace

QueryDesk::QueryDesk(DescribeServer describe)
    : describe_(std::move(describe)),
      server_id_(random_word()),
      hash_key_(random_word() | 1U),
      by_address_(std::size_t{1} << bucket_bits, TokenBucket(rate_per_address)) {}

TokenBucket& QueryDesk::bucket_of(Address from) {
  return by_address_[static_cast<std::size_t>(from.host * hash_key_ >> (64 - bucket_bits))];
}

std::optional<Bytes> QueryDesk::answer(Instant now, Address from, BytesView datagram) {
  const auto query = read_query(datagram);
  if (!query || !bucket_of(from).take(now) || !total_.take(now)) return std::nullopt;
  if (now >= listing_stale_at_) {
    listing_ = describe_(now);
    listing_stale_at_ = now + listing_lifetime;
  }

  const auto room_count = static_cast<std::uint16_t>(std::min(listing_.rooms_size(), 0xFFFF));
  QueryAnswer reply{*query, room_count, server_id_, {}};
  const auto fits = [&] { return QueryAnswer::header_bytes + reply.page.ByteSizeLong() <= datagram.size(); };
  *reply.page.mutable_server() = listing_.server();
  if (!fits()) return std::nullopt;
  for (int room = query->first_room; room < room_count; ++room) {
    *reply.page.add_rooms() = listing_.rooms(room);
    if (fits()) continue;
    reply.page.mutable_rooms()->RemoveLast();
    break;
  }
  return encode(reply);
}

}  // namespace muster::protocol::enet

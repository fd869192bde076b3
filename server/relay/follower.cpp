#include "server/relay/follower.hpp"

#include <utility>

#include "protocol/compression.hpp"
#include "protocol/content.hpp"
#include "protocol/v1/datagram.pb.h"
#include "protocol/wire.hpp"

namespace muster::server {
namespace {

constexpr std::size_t most_unpacked_per_byte = 4;

std::size_t most_packed_bytes(v1::StateRequest::Kind kind) {
  return kind == v1::StateRequest::KIND_DUMP ? protocol::max_dump_bytes : protocol::max_save_bytes;
}

}  // namespace

void RelayFollower::ask(v1::StateRequest::Kind kind, Tick tick) const {
  v1::FeedItem item;
  v1::StateRequest& request = *item.mutable_state_request();
  request.set_kind(kind);
  request.set_tick(tick);
  request.set_max_bytes(most_packed_bytes(kind));
  session->feed().append(protocol::as_record(item));
  // Which of its answers is arriving cannot be told before the end.
  session->expect_state(protocol::max_save_bytes);
}

Result<Upload> Upload::unpack(BytesView packed) {
  const auto plain = protocol::decompress(packed, most_unpacked_per_byte * protocol::max_save_bytes);
  if (!plain) return pass_on(plain);
  auto bulk = protocol::parse<v1::Bulk>(*plain);
  if (!bulk) return fail("it is not a valid muster.v1.Bulk");
  if (const std::size_t most = most_unpacked_per_byte * most_packed_bytes(bulk->answers());
      plain->size() > most)
    return fail("it unpacks to {} bytes, over the limit of {}", plain->size(), most);
  v1::Snapshot& snapshot = *bulk->mutable_snapshot();
  Bytes digest = protocol::digest_of(snapshot.state());
  return Upload{bulk->answers(), snapshot.tick(), Checksum{snapshot.checksum()},
                std::move(*snapshot.mutable_state()), std::move(digest)};
}

}  // namespace muster::server

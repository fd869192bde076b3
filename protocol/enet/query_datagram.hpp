#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "protocol/bytes.hpp"
#include "protocol/v1/lobby.pb.h"

// The two bare datagrams of the server query. docs/protocol.md gives their bytes.
namespace muster::protocol::enet {

struct Query {
  // The asker's own, repeated in the answer.
  std::uint64_t token = 0;
  std::uint16_t first_room = 0;
};

struct QueryAnswer {
  static constexpr std::size_t header_bytes = 28;

  Query query;
  // In all pages.
  std::uint16_t room_count = 0;
  // Drawn at each start, so that a server which answers at several addresses is listed once.
  std::uint64_t server_id = 0;
  // With the server and a page of rooms only.
  v1::Directory page;
};

// Padded to the largest datagram, since the answer may be no larger.
Bytes encode(const Query& query);
Bytes encode(const QueryAnswer& answer);
std::optional<Query> read_query(BytesView datagram);
std::optional<QueryAnswer> read_query_answer(BytesView datagram);

}  // namespace muster::protocol::enet

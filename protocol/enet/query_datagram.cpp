#include "protocol/enet/query_datagram.hpp"

#include "protocol/limits.hpp"
#include "protocol/wire.hpp"

namespace muster::protocol::enet {
namespace {

constexpr BytesView query_prefix = "\xFF\xFF\xFF\xFFmqq1";
constexpr BytesView answer_prefix = "\xFF\xFF\xFF\xFFmqa1";
constexpr std::size_t token_at = 8;
constexpr std::size_t first_room_at = 16;
constexpr std::size_t room_count_at = 18;
constexpr std::size_t server_id_at = 20;

Bytes begin_with(BytesView prefix, const Query& query) {
  Bytes datagram(prefix);
  append_little_endian(datagram, query.token);
  append_little_endian(datagram, query.first_room);
  return datagram;
}

std::optional<Query> read_beginning(BytesView prefix, BytesView datagram) {
  if (datagram.size() < QueryAnswer::header_bytes || datagram.size() > max_udp_payload ||
      !datagram.starts_with(prefix)) {
    return std::nullopt;
  }
  return Query{read_little_endian<std::uint64_t>(datagram, token_at),
               read_little_endian<std::uint16_t>(datagram, first_room_at)};
}

}  // namespace

Bytes encode(const Query& query) {
  Bytes datagram = begin_with(query_prefix, query);
  datagram.resize(max_udp_payload);
  return datagram;
}

Bytes encode(const QueryAnswer& answer) {
  Bytes datagram = begin_with(answer_prefix, answer.query);
  append_little_endian(datagram, answer.room_count);
  append_little_endian(datagram, answer.server_id);
  return datagram + answer.page.SerializeAsString();
}

std::optional<Query> read_query(BytesView datagram) {
  return read_beginning(query_prefix, datagram);
}

std::optional<QueryAnswer> read_query_answer(BytesView datagram) {
  const auto query = read_beginning(answer_prefix, datagram);
  if (!query) return std::nullopt;
  QueryAnswer answer{*query,
                     read_little_endian<std::uint16_t>(datagram, room_count_at),
                     read_little_endian<std::uint64_t>(datagram, server_id_at),
                     {}};
  if (!parse_into(answer.page, datagram.substr(QueryAnswer::header_bytes))) return std::nullopt;
  return answer;
}

}  // namespace muster::protocol::enet

#include "protocol/enet/query.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <enet/enet.h>

#include "protocol/enet/query_datagram.hpp"
#include "protocol/files.hpp"
#include "protocol/identity.hpp"
#include "protocol/limits.hpp"
#include "protocol/platform.hpp"
#include "protocol/text.hpp"

namespace muster::protocol::enet {
namespace {

constexpr Duration query_repeat_interval = std::chrono::milliseconds(250);

void make_printable(std::initializer_list<std::string*> texts) {
  for (std::string* text : texts) *text = printable(*text, 2 * max_name_bytes);
}

// One round of asking. A token is a random base plus the time of sending, so an answer tells its round trip.
class Survey {
 public:
  enum class Until { one_is_complete, time_is_up };

  Survey()
      : socket_(enet_initialize() == 0 ? enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM) : ENET_SOCKET_NULL) {}
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  ~Survey() { enet_socket_destroy(socket_); }

  Result<std::vector<FoundServer>> run(std::span<const Address> addresses, Duration patience, Until until) {
    if (socket_ == ENET_SOCKET_NULL) return fail("cannot open a UDP socket: {}", last_system_error());
    enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket_, ENET_SOCKOPT_BROADCAST, until == Until::time_is_up ? 1 : 0);

    for (Duration next_round{}; elapsed() < patience;) {
      if (elapsed() >= next_round) {
        next_round = elapsed() + query_repeat_interval;
        if (const auto asked = ask_all(addresses); !asked && servers_.empty()) return pass_on(asked);
      }
      receive(std::min(next_round, patience) - elapsed());
      if (until == Until::one_is_complete && !servers_.empty() && servers_.front().found.complete) break;
    }
    std::vector<FoundServer> found;
    found.reserve(servers_.size());
    for (Respondent& server : servers_) found.push_back(std::move(server.found));
    return found;
  }

 private:
  struct Respondent {
    std::uint64_t id = 0;
    std::uint16_t next_room = 0;
    FoundServer found;
  };

  Duration elapsed() const { return read_clock() - begun_; }

  bool ask(Address address, std::uint16_t first_room) const {
    Bytes datagram = encode(Query{token_base_ + static_cast<std::uint64_t>(elapsed().count()), first_room});
    const ENetAddress to{address.host, address.port};
    ENetBuffer buffer{};
    buffer.data = datagram.data();
    buffer.dataLength = datagram.size();
    return enet_socket_send(socket_, &to, &buffer, 1) >= 0;
  }

  Result<> ask_all(std::span<const Address> addresses) const {
    for (const Respondent& server : servers_) {
      if (!server.found.complete) ask(server.found.address, server.next_room);
    }
    const auto sent = std::ranges::count_if(addresses, [this](Address address) { return ask(address, 0); });
    if (sent > 0 || addresses.empty()) return {};
    return fail("cannot send to {}: {}", to_text(addresses.back()), last_system_error());
  }

  void receive(Duration at_most) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::max(at_most, Duration{}));
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(socket_, &condition, static_cast<enet_uint32>(wait.count()));

    Bytes datagram(max_udp_payload, '\0');
    ENetAddress from{};
    ENetBuffer buffer{};
    buffer.data = datagram.data();
    buffer.dataLength = datagram.size();
    const int size = enet_socket_receive(socket_, &from, &buffer, 1);
    if (size <= 0) return;
    datagram.resize(static_cast<std::size_t>(size));
    if (auto answer = read_query_answer(datagram)) note({from.host, from.port}, *answer);
  }

  void note(Address from, const QueryAnswer& answer) {
    const std::uint64_t sent_at = answer.query.token - token_base_;
    const Duration now = elapsed();
    if (sent_at > static_cast<std::uint64_t>(now.count())) return;

    auto server = std::ranges::find(servers_, answer.server_id, &Respondent::id);
    if (server == servers_.end()) {
      if (servers_.size() == max_servers_found) return;
      server = servers_.insert(server, {answer.server_id, 0, {from, now - Duration(sent_at), {}, false}});
    }
    if (server->found.complete || answer.query.first_room != server->next_room) return;
    add_page(server->found.directory, answer.page);
    const int next_room = server->next_room + answer.page.rooms_size();
    server->next_room = static_cast<std::uint16_t>(next_room);
    server->found.complete = next_room >= std::min<int>(answer.room_count, max_rooms_listed);
    if (!server->found.complete && !answer.page.rooms().empty())
      ask(server->found.address, server->next_room);
  }

  static void add_page(v1::Directory& directory, const v1::Directory& page) {
    v1::ServerInfo& info = *directory.mutable_server() = page.server();
    make_printable({info.mutable_name(), info.mutable_release(), info.mutable_game()});
    for (v1::RoomSummary room : page.rooms()) {
      make_printable(
          {room.mutable_name(), room.mutable_match_id(), room.mutable_map(), room.mutable_rules()});
      // The list may have shifted between two pages.
      const bool known = std::ranges::any_of(directory.rooms(), [&](const v1::RoomSummary& other) {
        return other.match_id() == room.match_id() && other.name() == room.name();
      });
      if (!known && directory.rooms_size() < max_rooms_listed) *directory.add_rooms() = std::move(room);
    }
  }

  ENetSocket socket_;
  Instant begun_ = read_clock();
  std::uint64_t token_base_ = random_word();
  std::vector<Respondent> servers_;
};

}  // namespace

Result<FoundServer> query_server(Address server, Duration patience) {
  auto found = Survey().run({&server, 1}, patience, Survey::Until::one_is_complete);
  if (!found) return pass_on(found);
  if (found->empty()) {
    return fail("no answer from {}; check that the server runs there and that its UDP port is open",
                to_text(server));
  }
  return std::move(found->front());
}

Result<std::vector<FoundServer>> find_servers(std::span<const Address> addresses, Duration patience) {
  return Survey().run(addresses, patience, Survey::Until::time_is_up);
}

std::vector<Address> lan_addresses(std::uint16_t port) {
  std::vector<Address> addresses;
  for (const std::uint32_t host : broadcast_hosts()) {
    if (std::ranges::count(addresses, Address{host, port}) == 0) addresses.push_back({host, port});
  }
  // A server that is bound to loopback hears no broadcast.
  addresses.push_back({ENET_HOST_TO_NET_32(0x7F000001U), port});
  return addresses;
}

}  // namespace muster::protocol::enet

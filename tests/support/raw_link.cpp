#include "tests/support/raw_link.hpp"

#include <utility>

#include "tests/support/results.hpp"

namespace muster::test {

RawLink::RawLink(protocol::Side side, std::unique_ptr<protocol::enet::Host> host)
    : host_(std::move(host)), tls_(side, protocol::Identity::generate()) {}

void RawLink::hello(const std::string& name, std::uint32_t version) {
  v1::ClientMessage message;
  message.mutable_hello()->set_protocol_version(version);
  message.mutable_hello()->set_name(name);
  link().send_message(message);
}

void RawLink::join(const std::string& room, v1::Join::Role role) {
  v1::ClientMessage message;
  message.mutable_join()->set_room(room);
  message.mutable_join()->set_role(role);
  link().send_message(message);
}

void RawLink::request_content(const std::vector<std::uint32_t>& files) {
  v1::ClientMessage message;
  message.mutable_content_request()->mutable_files()->Add(files.begin(), files.end());
  link().send_message(message);
}

void RawLink::send_order_bytes(BytesView bytes) {
  v1::ClientDatagram datagram;
  datagram.set_offset(order_bytes_sent_);
  datagram.set_orders(Bytes(bytes));
  order_bytes_sent_ += bytes.size();
  link().send_datagram(datagram.SerializeAsString());
}

void RawLink::send_order(OrderSequence sequence, BytesView payload, std::uint32_t claimed_seat) {
  v1::Order order;
  order.set_seat(claimed_seat);
  order.set_sequence(sequence);
  order.set_payload(Bytes(payload));
  send_order_bytes(protocol::as_record(order));
}

void RawLink::on_connected(Instant /*now*/, LinkId link, std::string_view /*address*/) {
  link_.emplace(tls_, *host_, link);
}

void RawLink::on_packet(Instant /*now*/, LinkId /*link*/, protocol::Channel channel, BytesView packet) {
  if (channel == protocol::Channel::unreliable) {
    const auto plaintext = link().open_datagram(packet);
    if (plaintext && tls_.side() == protocol::Side::client)
      datagrams_.push_back(protocol::parse<v1::ServerDatagram>(*plaintext).value());
    return;
  }
  if (!link().receive_reliable(packet)) return;
  if (tls_.side() == protocol::Side::server) return;
  while (auto message = must(link().messages().next<v1::ServerMessage>())) {
    messages_.push_back(std::move(*message));
  }
}

}  // namespace muster::test

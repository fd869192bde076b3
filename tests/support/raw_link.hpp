#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/enet/host.hpp"
#include "protocol/secure_link.hpp"
#include "protocol/v1/control.pb.h"
#include "protocol/v1/datagram.pb.h"

namespace muster::test {

// One end of a link that does the TLS handshake and nothing else, so that a test can say anything on it.
class RawLink final : public protocol::Endpoint {
 public:
  RawLink(protocol::Side side, std::unique_ptr<protocol::enet::Host> host);

  void service(Instant now) { host_->service(now, *this); }
  bool established() const { return link_ && link_->established(); }
  bool lost() const { return lost_; }
  protocol::SecureLink& link() { return link_.value(); }
  // Past TLS and the seal.
  void send_bare(protocol::Channel channel, BytesView packet) { host_->send(link().id(), channel, packet); }

  // As a client.
  void hello(const std::string& name, std::uint32_t version = protocol::version);
  void join(const std::string& room, v1::Join::Role role);
  void request_content(const std::vector<std::uint32_t>& files);
  // Appends to the order stream, in one datagram.
  void send_order_bytes(BytesView bytes);
  void send_order(OrderSequence sequence, BytesView payload, std::uint32_t claimed_seat = 0);
  const std::vector<v1::ServerMessage>& messages() const { return messages_; }
  const std::vector<v1::ServerDatagram>& datagrams() const { return datagrams_; }
  // Empty if there was none.
  v1::Goodbye goodbye() const { return messages_.empty() ? v1::Goodbye{} : messages_.back().goodbye(); }

 private:
  void on_connected(Instant now, LinkId link, std::string_view address) override;
  void on_packet(Instant now, LinkId link, protocol::Channel channel, BytesView packet) override;
  void on_lost(Instant /*now*/, LinkId /*link*/) override { lost_ = true; }
  void advance(Instant /*now*/) override {}
  Instant next_deadline() const override { return never; }

  std::unique_ptr<protocol::enet::Host> host_;
  protocol::TlsContext tls_;
  std::optional<protocol::SecureLink> link_;
  std::vector<v1::ServerMessage> messages_;
  std::vector<v1::ServerDatagram> datagrams_;
  std::uint64_t order_bytes_sent_ = 0;
  bool lost_ = false;
};

}  // namespace muster::test

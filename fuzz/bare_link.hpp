#pragma once

#include <memory>
#include <optional>

#include "fuzz/fields.hpp"
#include "protocol/bulk.hpp"
#include "protocol/compression.hpp"
#include "protocol/enet/host.hpp"
#include "protocol/secure_link.hpp"

namespace muster::fuzz {

// One end of a link, which does the TLS, the seals and the compression so that the input need not.
class BareLink : public protocol::Endpoint {
 protected:
  // The context is the caller's, since one takes longer to make than a handshake does.
  BareLink(const protocol::TlsContext& tls, std::unique_ptr<protocol::enet::Host> host)
      : host_(std::move(host)), tls_(tls) {}

  virtual void on_record(BytesView message) = 0;
  virtual void on_datagram(BytesView plaintext) = 0;

  void write(BytesView plaintext) {
    if (link_ && !plaintext.empty()) link_->send_plaintext(plaintext);
  }
  void write(const google::protobuf::MessageLite& message) { write(protocol::as_record(message)); }
  void seal(BytesView plaintext) {
    if (link_)
      link_->send_datagram(plaintext.substr(0, protocol::max_packet_bytes - protocol::seal_overhead_bytes));
  }
  void write_outside_tls(BytesView packet) {
    if (link_)
      host_->send(link_->id(), protocol::Channel::reliable, packet.substr(0, protocol::max_packet_bytes));
  }
  void close_link() {
    if (link_) host_->close(link_->id());
  }

  template <class Message>
  void write_bulk(BytesView bulk) {
    protocol::BulkSender sender;
    sender.enqueue(std::make_shared<const Bytes>(protocol::compress(bulk)));
    while (const auto chunk = sender.next_chunk()) {
      Message message;
      *message.mutable_bulk_chunk() = *chunk;
      write(message);
    }
  }

  static Bytes framed(BytesView record) {
    Bytes bytes;
    append_varint(bytes, record.size());
    return bytes.append(record);
  }

  void on_connected(Instant /*now*/, LinkId link, std::string_view /*address*/) override {
    link_.emplace(tls_, *host_, link);
  }

  std::unique_ptr<protocol::enet::Host> host_;

 private:
  void on_packet(Instant /*now*/, LinkId link, protocol::Channel channel, BytesView packet) override {
    if (link != link_->id()) return;
    if (channel == protocol::Channel::unreliable) {
      if (const auto plaintext = link_->open_datagram(packet)) on_datagram(*plaintext);
    } else if (link_->receive_reliable(packet)) {
      // It throws if the product has sent more than its own limit.
      while (const auto record = link_->messages().next_record().value()) on_record(*record);
    }
  }
  void on_lost(Instant /*now*/, LinkId /*link*/) override {}
  void advance(Instant /*now*/) override {}
  Instant next_deadline() const override { return never; }

  const protocol::TlsContext& tls_;
  std::optional<protocol::SecureLink> link_;
};

}  // namespace muster::fuzz

#include "fuzz/puppet.hpp"

#include <deque>

#include "fuzz/bare_link.hpp"
#include "protocol/repeating_stream.hpp"
#include "protocol/v1/datagram.pb.h"
#include "protocol/v1/page.pb.h"
#include "server/server.hpp"
#include "tests/support/memory_network.hpp"

namespace muster::fuzz {
namespace {

const protocol::TlsContext& client_tls(std::size_t index) {
  static std::deque<protocol::TlsContext> contexts;
  while (contexts.size() <= index)
    contexts.emplace_back(protocol::Side::client, native_identity(contexts.size()));
  return contexts[index];
}

// It throws if the server has sent what no client could read.
template <class Message>
Message from_server(BytesView bytes) {
  return protocol::parse<Message>(bytes).value();
}

// NOLINTNEXTLINE(misc-multiple-inheritance): the link calls back into it.
class NativePuppet final : public Puppet, private BareLink {
 public:
  NativePuppet(std::size_t index, test::MemoryNetwork& network, Gossip& gossip)
      : BareLink(client_tls(index), network.connect()), network_(network), gossip_(gossip) {}

  void listen() override {
    host_->service(network_.now(), *this);
    if (frames_ && std::exchange(last_spoke_, network_.now()) != network_.now())
      seal(progress().SerializeAsString());
  }
  void hang_up() override { close_link(); }

  void send_message(BytesView message) override {
    const Bytes filled = gossip_.filled_in(Bytes(message));
    auto parsed = protocol::parse<v1::ClientMessage>(filled);
    if (!parsed) {
      write(framed(filled));
      return;
    }
    const auto name_feed = [this](auto* report) { report->set_feed_number(report->feed_number() + feed_); };
    if (parsed->has_desync()) name_feed(parsed->mutable_desync());
    if (parsed->has_checksum_report()) name_feed(parsed->mutable_checksum_report());
    if (parsed->has_result_report()) name_feed(parsed->mutable_result_report());
    write(*parsed);
  }

  void send_order(BytesView payload) override {
    v1::Order order;
    order.set_sequence(++last_order_);
    order.set_payload(Bytes(payload));
    send_order_stream(protocol::as_record(order));
  }

  void send_order_stream(BytesView bytes) override {
    for (std::size_t at = 0; at < bytes.size(); at += protocol::max_segment_bytes) {
      v1::ClientDatagram datagram = progress();
      datagram.set_offset(order_bytes_);
      datagram.set_orders(Bytes(bytes.substr(at, protocol::max_segment_bytes)));
      order_bytes_ += datagram.orders().size();
      seal(datagram.SerializeAsString());
    }
  }

  // Its fields replace those of an honest one.
  void send_datagram(BytesView plaintext) override { seal(progress().SerializeAsString().append(plaintext)); }
  void send_stream(BytesView bytes) override { write(bytes); }
  void send_packet(BytesView packet) override { write_outside_tls(packet); }

 private:
  v1::ClientDatagram progress() const {
    v1::ClientDatagram datagram;
    datagram.set_feed_number(feed_);
    datagram.set_frames_received(frames_ ? frames_->received() : 0);
    datagram.set_tick(tick_);
    datagram.set_last_order(last_order_);
    return datagram;
  }

  void on_record(BytesView record) override {
    const auto message = from_server<v1::ServerMessage>(record);
    gossip_.hear(message.joined(), message.lobby_answer());
    if (message.has_joined()) last_order_ = message.joined().last_order();
    if (message.has_state_request()) send_state(message.state_request());
    if (message.has_bulk_chunk()) {
      on_chunk(message.bulk_chunk());
      return;
    }
    heard += field(said_message, record);
  }

  void on_chunk(const v1::BulkChunk& chunk) {
    const std::optional<Bytes> packed = download_.receive(chunk).value();
    v1::ClientMessage reply;
    *reply.mutable_bulk_receipt() = download_.receipt();
    write(reply);
    if (!packed) return;
    const v1::Bulk bulk = protocol::unpack(*packed).value();
    if (!bulk.has_content()) heard += field(said_bulk, bulk);
    if (bulk.has_offer()) {
      terms_ = bulk.offer().launch().settings().terms();
      // The first file only, which is enough to be sent the rest of the match.
      reply.mutable_content_request();
      if (!bulk.offer().files().empty()) reply.mutable_content_request()->add_files(0);
      write(reply);
    } else if (bulk.has_snapshot()) {
      feed_ = bulk.snapshot().feed_number();
      tick_ = bulk.snapshot().tick();
      frames_.emplace(protocol::frame_window_bytes, protocol::max_frame_bytes);
    }
  }

  void on_datagram(BytesView plaintext) override {
    const auto datagram = from_server<v1::ServerDatagram>(plaintext);
    if (!datagram.seat_links().empty()) heard += field(said_datagram, plaintext);
    if (!frames_ || datagram.feed_number() != feed_) return;
    frames_->receive({datagram.offset(), datagram.frames()});
    while (const auto item = frames_->records().next<v1::FeedItem>().value()) {
      heard += field(said_feed_item, *item);
      if (item->has_state_request()) send_state(item->state_request());
      if (item->has_update()) tick_ = item->update().tick();
      if (item->has_frame()) on_frame();
    }
  }

  void on_frame() {
    ++tick_;
    if (!terms_.relayed() || tick_ % std::max(1U, terms_.checksum_interval()) != 0) return;
    v1::ClientMessage message;
    message.mutable_checksum_report()->set_feed_number(feed_);
    v1::TickChecksum& entry = *message.mutable_checksum_report()->add_checksums();
    entry.set_tick(tick_);
    entry.set_checksum(tick_ + stray);
    write(message);
  }

  void send_state(const v1::StateRequest& request) {
    v1::Bulk bulk;
    bulk.set_answers(request.kind());
    bulk.mutable_snapshot()->set_tick(request.tick());
    bulk.mutable_snapshot()->set_checksum(request.tick() + stray);
    bulk.mutable_snapshot()->set_state(fmt::format("tick {}\nstray {}\n", request.tick(), stray));
    write_bulk<v1::ClientMessage>(bulk.SerializeAsString() + answer);
  }

  const test::MemoryNetwork& network_;
  Gossip& gossip_;
  protocol::BulkReceiver download_;
  std::optional<protocol::StreamReceiver> frames_;
  v1::GameTerms terms_;
  Instant last_spoke_{};
  std::uint32_t feed_ = 0;
  Tick tick_ = 0;
  OrderSequence last_order_ = 0;
  std::uint64_t order_bytes_ = 0;
};

struct MemorySocket final : web::Socket {
  void send(Bytes message) override { unread.push_back(std::move(message)); }
  std::size_t backlog() const override { return 0; }
  void close() override {}
  std::string address() const override { return "::1"; }

  std::vector<Bytes> unread;
};

class PagePuppet final : public Puppet {
 public:
  PagePuppet(std::size_t index, const test::MemoryNetwork& network, server::Server& server, Gossip& gossip)
      : secret_(server::PageSession::secret_bytes, static_cast<char>(index)),
        network_(network),
        server_(server),
        gossip_(gossip),
        link_(server.on_page_connected(network.now(), socket_)) {}

  void listen() override {
    for (const Bytes& bytes : std::exchange(socket_->unread, {})) {
      const auto message = from_server<v1::ToPage>(bytes);
      gossip_.hear(message.joined(), message.lobby_answer());
      v1::PageProgress& progress = *progress_.mutable_progress();
      if (message.has_snapshot()) progress.set_feed_number(message.snapshot().feed_number());
      progress.set_tick(std::max({progress.tick(), message.snapshot().tick(), message.update().tick()}));
      progress.set_ping(message.ping().number());
      if (progress.feed_number() != 0) send_stream(progress_.SerializeAsString());
    }
  }
  void hang_up() override { server_.on_lost(network_.now(), link_); }

  // So that one script serves both kinds of client.
  void send_message(BytesView bytes) override {
    const auto message = protocol::parse<v1::ClientMessage>(gossip_.filled_in(Bytes(bytes)));
    if (!message) {
      send_stream(bytes);
      return;
    }
    v1::FromPage from_page;
    if (message->has_hello()) {
      *from_page.mutable_hello()->mutable_hello() = message->hello();
      from_page.mutable_hello()->set_secret(secret_);
    }
    if (message->has_join()) *from_page.mutable_join() = message->join();
    if (message->has_desync()) *from_page.mutable_desync() = message->desync();
    if (message->has_say()) *from_page.mutable_say() = message->say();
    if (message->has_leave()) *from_page.mutable_leave() = message->leave();
    if (message->has_lobby_request()) *from_page.mutable_lobby_request() = message->lobby_request();
    send_stream(from_page.SerializeAsString());
  }

  void send_order(BytesView payload) override {
    v1::FromPage from_page;
    from_page.mutable_order()->set_sequence(++last_order_);
    from_page.mutable_order()->set_payload(Bytes(payload));
    send_stream(from_page.SerializeAsString());
  }

  void send_stream(BytesView bytes) override { server_.on_page_message(network_.now(), link_, bytes); }

 private:
  Bytes secret_;
  const test::MemoryNetwork& network_;
  server::Server& server_;
  Gossip& gossip_;
  std::shared_ptr<MemorySocket> socket_ = std::make_shared<MemorySocket>();
  LinkId link_;
  v1::FromPage progress_;
  OrderSequence last_order_ = 0;
};

}  // namespace

Gossip::Gossip() : by_mark_{{second_key, native_identity(1).fingerprint().hex()}} {}

void Gossip::hear(const v1::Joined& joined, const v1::LobbyAnswer& answer) {
  const auto note = [this](const char* mark, const Bytes& value) {
    if (!value.empty()) by_mark_[mark] = value;
  };
  note(match, joined.match_id());
  note(career, answer.career().career().summary().id());
  note(invitation, answer.career().invitation());
  note(career_file, answer.career().file());
}

Bytes Gossip::filled_in(Bytes message) const {
  for (const auto& [mark, value] : by_mark_) message = fill_in(message, mark, value);
  return message;
}

const protocol::Identity& native_identity(std::size_t index) {
  static std::deque<protocol::Identity> identities;
  while (identities.size() <= index) identities.push_back(protocol::Identity::generate());
  return identities[index];
}

std::unique_ptr<Puppet> native_puppet(std::size_t index, test::MemoryNetwork& network, Gossip& gossip) {
  return std::make_unique<NativePuppet>(index, network, gossip);
}

std::unique_ptr<Puppet> page_puppet(std::size_t index, const test::MemoryNetwork& network,
                                    server::Server& server, Gossip& gossip) {
  return std::make_unique<PagePuppet>(index, network, server, gossip);
}

}  // namespace muster::fuzz

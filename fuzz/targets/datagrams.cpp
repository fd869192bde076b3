// What a stranger can put on the UDP port, and the layers between that and a message.
#include "fuzz/target.hpp"
#include "protocol/bulk.hpp"
#include "protocol/compression.hpp"
#include "protocol/datagram_seal.hpp"
#include "protocol/dumps.hpp"
#include "protocol/enet/connect_gate.hpp"
#include "protocol/enet/host.hpp"
#include "protocol/enet/query_datagram.hpp"
#include "protocol/repeating_stream.hpp"
#include "protocol/text.hpp"
#include "protocol/tls.hpp"
#include "protocol/v1/datagram.pb.h"
#include "tests/support/enet_bytes.hpp"
#include "tests/support/results.hpp"
#include "tests/support/udp_socket.hpp"

namespace muster::fuzz::of_datagrams {
namespace {

namespace enet = protocol::enet;

enum : std::uint32_t {
  udp = 1,      // To a real port of our own on loopback.
  segment = 2,  // A ClientDatagram, for both ends of a stream.
  sealed = 3,   // A counter of four bytes, and plaintext.
  packed = 4,
  text = 5,
  handshake = 6,
};

constexpr std::size_t max_fields = 100;

v1::Directory small_directory() {
  v1::Directory directory;
  directory.mutable_server()->set_name("Muster");
  for (int room = 0; room < 30; ++room) directory.add_rooms()->set_name(Bytes(50, 'r'));
  return directory;
}

// Sends each packet back.
class Port final : private protocol::Endpoint {
 public:
  Port() {
    host_->answer_queries([](Instant) { return small_directory(); });
  }

  void receive(BytesView datagram) {
    stranger_.send(datagram.substr(0, 2 * protocol::max_udp_payload));
    host_->service(now_ += std::chrono::milliseconds(20), *this);
  }

 private:
  void on_connected(Instant /*now*/, LinkId /*link*/, std::string_view /*address*/) override {}
  void on_packet(Instant /*now*/, LinkId link, protocol::Channel channel, BytesView packet) override {
    if (packet == "bye") {
      host_->close(link);
      return;
    }
    host_->send(link, channel, packet.substr(0, protocol::max_packet_bytes));
  }
  void on_lost(Instant /*now*/, LinkId /*link*/) override {}
  void advance(Instant /*now*/) override {}
  Instant next_deadline() const override { return never; }

  std::unique_ptr<enet::Host> host_ = test::must(
      enet::Host::listen({.address = test::must(enet::resolve({"127.0.0.1", 0})), .max_links = 3}));
  test::UdpSocket stranger_{host_->address().port};
  Instant now_{std::chrono::hours(1)};
};

class Stream {
 public:
  Stream() { sender_.append(Bytes(20'000, 'x')); }

  void receive(const v1::ClientDatagram& datagram) {
    receiver_.receive({datagram.offset(), datagram.orders()});
    require(receiver_.gaps().size() <= 2 * protocol::max_gaps, "gaps fit in a datagram");
    while (receiver_.records().next<v1::Order>().value_or(std::nullopt)) {
    }
    sender_.acknowledge(datagram.frames_received());
    read(sender_.fill({datagram.gaps().begin(), datagram.gaps().end()}));
    read(datagram.tick() % 2 == 0 ? sender_.next_round() : sender_.next_fresh_round());
  }

 private:
  static void read(const std::vector<protocol::Segment>& round) {
    for (const protocol::Segment& part : round)
      require(part.bytes == Bytes(part.bytes.size(), 'x'), "a segment is part of its stream");
  }

  protocol::StreamReceiver receiver_{4096, 512};
  protocol::StreamSender sender_;
};

const Bytes seal_secret(protocol::seal_secret_bytes, 's');

void open_sealed(protocol::Opener& opener, BytesView bytes) {
  require(!opener.open(bytes), "a forged datagram is refused");
  if (bytes.size() < sizeof(std::uint32_t)) return;
  const auto packet = protocol::Sealer(seal_secret, read_little_endian<std::uint32_t>(bytes)).seal(bytes);
  if (!packet) return;
  require(opener.open(*packet).value_or(Bytes(bytes)) == bytes, "a datagram opens as it was sealed");
  require(!opener.open(*packet), "a datagram opens once");
}

void read_text(BytesView bytes) {
  v1::Say say;
  say.set_text(printable(bytes, 40));
  require(protocol::parse<v1::Say>(say.SerializeAsString()).has_value(), "printable text is UTF-8");
  check_name("name", bytes);
  safe_file_name(bytes);
  enet::parse_host_and_port(bytes);
  protocol::Fingerprint::parse(bytes);
  protocol::diff_dumps(bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2));
}

const protocol::TlsContext& tls_of(protocol::Side side) {
  static const protocol::TlsContext server(protocol::Side::server, protocol::Identity::generate());
  static const protocol::TlsContext client(protocol::Side::client, protocol::Identity::generate());
  return side == protocol::Side::server ? server : client;
}

void run_datagrams(const Fields& input) {
  std::optional<Port> port;
  std::optional<protocol::Opener> opener;
  std::optional<protocol::TlsStream> tls;
  Stream stream;
  for (std::size_t index = 0; index < std::min(input.size(), max_fields); ++index) {
    const Bytes& bytes = input[index].bytes;
    switch (input[index].number) {
      case udp:
        enet::read_challenge(bytes);
        enet::read_query_answer(bytes);
        (port ? *port : port.emplace()).receive(bytes);
        break;
      case segment:
        if (const auto datagram = protocol::parse<v1::ClientDatagram>(bytes)) stream.receive(*datagram);
        break;
      case sealed: open_sealed(opener ? *opener : opener.emplace(seal_secret), bytes); break;
      case packed: protocol::decompress(bytes, protocol::mib); break;
      case text: read_text(bytes); break;
      case handshake:
        (tls ? *tls : tls.emplace(tls_of(protocol::Side::server), std::nullopt)).receive(bytes);
        break;
      default: break;
    }
  }
}

Bytes enet_session() {
  using namespace test::enet_bytes;
  // In the first session of slot 0, with a time of sending.
  const Bytes head = header(0x8000) + u16(0);
  const Bytes acknowledgement = command(0x01, 0xFF, 0) + u16(1) + u16(0);
  Bytes seed = field(udp, connect(7, 0));
  for (const Bytes& commands :
       {acknowledgement, ping(), reliable(1, "hello") + unsequenced("frame"), fragment(),
        reliable(3, "early"), reliable(2, "bye"), command(0x84, 0xFF, 2) + u32(0)})
    seed += field(udp, head + commands);
  return seed;
}

Bytes stream_session() {
  v1::Order order;
  order.set_payload("forwards");
  const Bytes record = protocol::as_record(order);
  Bytes seed;
  for (const std::uint32_t place : {0U, 2U, 4U, 1U, 3U}) {
    v1::ClientDatagram datagram;
    datagram.set_offset(place * record.size());
    datagram.set_orders(record);
    datagram.set_frames_received(std::uint64_t{place} * 100);
    datagram.add_gaps(1000);
    datagram.add_gaps(500);
    seed += field(segment, datagram);
  }
  return seed;
}

Seeds datagram_seeds() {
  Bytes flood;
  for (std::uint32_t id = 0; id < 40; ++id) flood += field(udp, test::enet_bytes::connect(id, 0));
  protocol::TlsStream client(tls_of(protocol::Side::client), std::nullopt);
  test::must(client.receive({}));
  return {enet_session(),
          flood,
          field(udp, enet::encode(enet::Query{1, 0})) + field(udp, enet::encode(enet::Query{1, 20})),
          field(udp, enet::encode(enet::QueryAnswer{{1, 0}, 0, 2, {}})),
          field(udp, enet::ConnectGate().challenge({}, {}, {1, 0})),
          stream_session(),
          field(sealed, Bytes("\x50\0\0\0late", 8)) + field(sealed, Bytes("\x20\0\0\0early", 9)),
          field(packed, protocol::compress(source_file("content/maps/clash.yaml"))),
          field(text, "Zo\xC3\xAB \xF0\x9F\x99\x82") + field(text, "example:27420") +
              field(text, "a 1\nb 2\na 1\nb 3\n"),
          field(handshake, client.take_ciphertext())};
}

}  // namespace

Target target() {
  return {datagram_seeds, run_datagrams};
}

}  // namespace muster::fuzz::of_datagrams

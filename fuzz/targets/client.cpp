// A server against the real client library, under a Peer or a relayed game.
#include "client-lib/client.hpp"

#include <muster_career.h>
#include <muster_lobby.h>

#include "fuzz/bare_link.hpp"
#include "fuzz/caller.hpp"
#include "fuzz/quick_game.hpp"
#include "fuzz/served.hpp"
#include "fuzz/target.hpp"
#include "protocol/content.hpp"
#include "protocol/v1/datagram.pb.h"

namespace muster::fuzz::of_client {
namespace {

// The fields, after those of Said.
enum : std::uint32_t {
  caller_kind = 5,
  silence = 6,  // Milliseconds.
  call = 7,     // The client's own doing.
  lose_link = 8,
  stream_bytes = 9,
  feed_bytes = 10,
  bare_packet = 11,
};

constexpr std::size_t max_actions = 300;

// The files of the seeds' launches, by digest, so that no input need carry them.
std::map<Bytes, Bytes> known_files;

const protocol::TlsContext& server_tls() {
  static const protocol::TlsContext context(protocol::Side::server, protocol::Identity::generate());
  return context;
}

class ScriptedServer final : private BareLink {
 public:
  explicit ScriptedServer(test::MemoryNetwork& network)
      : BareLink(server_tls(), network.listen()), network_(network) {}

  void listen() { host_->service(network_.now(), *this); }

  void act(const Field& action) {
    switch (action.number) {
      case said_message: write(framed(action.bytes)); break;
      case said_bulk: send_bulk(action.bytes); break;
      case said_feed_item: send_feed(framed(action.bytes)); break;
      case said_datagram: seal(action.bytes); break;
      case lose_link: close_link(); break;
      case stream_bytes: write(action.bytes); break;
      case feed_bytes: send_feed(action.bytes); break;
      case bare_packet: write_outside_tls(action.bytes); break;
      default: break;
    }
  }

 private:
  void send_bulk(BytesView bytes) {
    const v1::Bulk bulk = protocol::parse<v1::Bulk>(bytes).value_or(v1::Bulk{});
    if (bulk.has_offer()) offer_ = bulk.offer();
    if (bulk.has_snapshot()) {
      feed_ = bulk.snapshot().feed_number();
      feed_offset_ = 0;
    }
    write_bulk<v1::ServerMessage>(bytes);
  }

  void send_feed(BytesView bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += protocol::max_segment_bytes) {
      v1::ServerDatagram datagram;
      datagram.set_feed_number(feed_);
      datagram.set_offset(feed_offset_);
      datagram.set_frames(Bytes(bytes.substr(at, protocol::max_segment_bytes)));
      feed_offset_ += datagram.frames().size();
      seal(datagram.SerializeAsString());
    }
  }

  void on_record(BytesView record) override {
    const v1::ClientMessage message =
        protocol::parse<v1::ClientMessage>(record).value_or(v1::ClientMessage{});
    for (const std::uint32_t index : message.content_request().files()) {
      if (std::cmp_greater_equal(index, offer_.files_size())) return;
      const auto file = known_files.find(offer_.files(static_cast<int>(index)).sha256());
      if (file == known_files.end()) return;
      v1::Bulk bulk;
      bulk.mutable_content()->set_data(file->second);
      write_bulk<v1::ServerMessage>(bulk.SerializeAsString());
    }
  }
  void on_datagram(BytesView /*plaintext*/) override {}

  const test::MemoryNetwork& network_;
  v1::LaunchOffer offer_;
  std::uint32_t feed_ = 0;
  std::uint64_t feed_offset_ = 0;
};

void make_call(muster_client* client, std::uint64_t which) {
  std::uint32_t number = 0;
  muster_pace pace{};
  pace.size = sizeof pace;
  muster_statistics statistics{};
  statistics.size = sizeof statistics;
  switch (which % 8) {
    case 0: muster_client_list(client, &number); break;
    case 1: muster_client_pace(client, &pace); break;
    case 2: muster_client_submit(client, "order", 5, &number); break;
    case 3: muster_client_set_input(client, "input", 5); break;
    case 4: muster_client_rematch(client, &number); break;
    case 5: muster_client_statistics(client, &statistics); break;
    case 6: muster_career_list(client, &number); break;
    default: muster_client_leave(client); break;
  }
}

void run_client(const Fields& input) {
  test::MemoryNetwork network(1, {.delay = {}});
  ScriptedServer server(network);
  muster_config config{};
  config.size = sizeof config;
  config.server = "127.0.0.1";  // Only a name: no socket is opened.
  const auto clock = [&] { return network.now(); };
  muster_client* opened = nullptr;
  require(
      client::open_client(&config, {[&](auto) { return network.connect(); }, clock}, &opened) == MUSTER_OK,
      "a client opens");
  Caller caller(client::ClientHandle(opened), static_cast<Caller::Kind>(find(input, caller_kind).value % 3),
                clock);

  const auto settle = [&](int rounds, Duration each) {
    for (; rounds > 0; --rounds) {
      network.pass(each);
      caller.poll();
      server.listen();
    }
  };
  settle(4, {});
  for (std::size_t index = 0; index < std::min(input.size(), max_actions); ++index) {
    const Field& action = input[index];
    server.act(action);
    if (action.number == call) make_call(caller.client(), action.value);
    if (action.number == silence) settle(8, std::chrono::milliseconds(action.value % 16'000 / 8));
    settle(action.number == said_bulk ? 2 : 1, std::chrono::milliseconds(20));
  }
}

void remember_files(const v1::Launch& launch) {
  for (const v1::ContentFile& file : launch.content())
    known_files[protocol::digest_of(file.data())] = file.data();
}

// What the real server said in a session, with the requests that its answers are to.
Bytes seed_from(const Bytes& session) {
  Served served;
  served.follow(split(session).value());
  for (const web::RoomListing& room : served.server().list_rooms(served.now())) remember_files(*room.launch);
  const bool relayed = session.find("rovers") != Bytes::npos;
  Bytes seed = field(caller_kind, relayed ? 2U : 0U);
  std::uint32_t requests = 0;
  const Fields heard = split(served.puppet(0).heard).value();
  for (const Field& said : heard) {
    auto message =
        said.number == said_message ? protocol::parse<v1::ServerMessage>(said.bytes) : std::nullopt;
    if (!message || !message->has_lobby_answer()) {
      seed += join({said});
      continue;
    }
    message->mutable_lobby_answer()->set_number(++requests);
    seed += field(call, 0U) + field(said_message, *message);
  }
  return seed;
}

Seeds client_seeds() {
  remember_files(skirmish_launch());
  Seeds seeds;
  for (const Bytes& session : sessions()) seeds.push_back(seed_from(session));
  // With a computer player, with pacing, and coming back after a lost link.
  for (const Bytes& seed : {Bytes(seeds[0]), Bytes(seeds[1])}) {
    seeds.push_back(field(caller_kind, 1U) + seed);
    Fields paced;
    const Fields actions = split(seed).value();
    for (const Field& action : actions) paced.insert(paced.end(), {action, {call, Field::Wire::varint, 1}});
    seeds.push_back(join(paced));
    Bytes interrupted = join({actions.begin(), actions.begin() + (std::ssize(actions) / 2)});
    interrupted += field(call, 2U) + field(lose_link, 1U) + field(silence, 1000U);
    seeds.push_back(interrupted + seed);
  }
  return seeds;
}

}  // namespace

Target target() {
  return {client_seeds, run_client};
}

}  // namespace muster::fuzz::of_client

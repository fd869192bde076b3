#pragma once

#include <functional>
#include <optional>
#include <string>

#include <gtest/gtest.h>

#include "client-lib/client.hpp"
#include "client-lib/peer.hpp"
#include "protocol/content.hpp"
#include "tests/support/memory_network.hpp"
#include "tests/support/raw_link.hpp"
#include "tests/support/toy_game.hpp"

namespace muster::test {

// The test plays the server, against the real library under a real Peer.
class HostileServer : public testing::Test {
 protected:
  void SetUp() override {
    muster_config config{};
    config.size = sizeof config;
    config.server = "127.0.0.1";
    const auto clock = [this] { return network.now(); };
    muster_client* opened = nullptr;
    ASSERT_EQ(client::open_client(&config, {[this](auto) { return network.connect(); }, clock}, &opened),
              MUSTER_OK);
    peer.emplace(client::ClientHandle(opened), game,
                 client::PeerOptions{.on_event = [this](const muster_event& event) { on_event(event); },
                                     .now = clock});
    settle();
    ASSERT_TRUE(server.established());
  }

  void settle() {
    for (int step = 0; step < 20; ++step) {
      network.pass(std::chrono::milliseconds(5));
      server.service(network.now());
      while (peer->pump({})) {
      }
    }
  }

  void send_joined(std::uint32_t seat = 0) {
    v1::ServerMessage message;
    message.mutable_joined()->set_seat(seat);
    server.link().send_message(message);
  }

  void send_packed(const Bytes& packed) {
    v1::ServerMessage message;
    message.mutable_bulk_chunk()->set_data(packed);
    message.mutable_bulk_chunk()->set_last(true);
    server.link().send_message(message);
  }

  void send_launch() { send_packed(*protocol::pack_launch(launch, {}).offer); }

  // Joins the client, and offers it a launch with one file.
  void offer_file(const std::function<void(v1::LaunchOffer&)>& spoil = [](v1::LaunchOffer&) {}) {
    launch.add_content()->set_path("map");
    launch.mutable_content(0)->set_data("hills");
    v1::Bulk bulk = protocol::unpack(*protocol::pack_launch(launch, {}).offer).value();
    spoil(*bulk.mutable_offer());
    send_joined();
    send_packed(*protocol::pack(bulk));
    settle();
  }

  void send_content(const Bytes& data) {
    v1::Bulk bulk;
    bulk.mutable_content()->set_data(data);
    send_packed(*protocol::pack(bulk));
  }

  // Of tick 0, where the toy's state is all zeros.
  void send_snapshot(const std::function<void(v1::Snapshot&)>& spoil = [](v1::Snapshot&) {}) {
    v1::Bulk bulk;
    v1::Snapshot& snapshot = *bulk.mutable_snapshot();
    snapshot.set_feed_number(1);
    snapshot.set_state(game.launch(launch).value()->snapshot());
    snapshot.add_last_orders(0);
    snapshot.add_presence(v1::PRESENCE_HERE);
    spoil(snapshot);
    send_packed(*protocol::pack(bulk));
  }

  void start_match() {
    send_joined();
    send_launch();
    send_snapshot();
    settle();
    ASSERT_TRUE(peer->report().in_step);
  }

  void send_frames(const Bytes& bytes, std::uint32_t feed = 1) {
    v1::ServerDatagram datagram;
    datagram.set_feed_number(feed);
    datagram.set_frames(bytes);
    server.link().send_datagram(datagram.SerializeAsString());
  }

  static Bytes frame_with_order(std::uint32_t seat, OrderSequence sequence) {
    v1::FeedItem item;
    v1::Frame& frame = *item.mutable_frame();
    frame.add_orders()->set_seat(seat);
    frame.mutable_orders(0)->set_sequence(sequence);
    return protocol::as_record(item);
  }

  std::string failure() {
    settle();
    return peer->report().failure.value_or(Error{"(no failure)"}).message;
  }

  std::function<void(const muster_event&)> on_event = [](const muster_event&) {};
  ToyGame game;
  v1::Launch launch = game.prepare(seats({"human"})).value();
  MemoryNetwork network{1, {}};
  RawLink server{protocol::Side::server, network.listen()};
  std::optional<client::Peer> peer;
};

}  // namespace muster::test

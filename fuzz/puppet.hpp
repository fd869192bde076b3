#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "protocol/identity.hpp"
#include "protocol/v1/control.pb.h"

namespace muster::server {
class Server;
}
namespace muster::test {
class MemoryNetwork;
}

namespace muster::fuzz {

// What the server draws at random, so that no script could know it. A script writes a mark in its place.
class Gossip {
 public:
  static constexpr const char* match = "$match";
  static constexpr const char* career = "$career";
  static constexpr const char* invitation = "$invitation";
  static constexpr const char* career_file = "$file";
  static constexpr const char* second_key = "$key";

  Gossip();
  void hear(const v1::Joined& joined, const v1::LobbyAnswer& answer);
  Bytes filled_in(Bytes message) const;

 private:
  std::map<std::string, Bytes> by_mark_;
};

// The fields of what a server says, past TLS and compression.
enum Said : std::uint32_t {
  said_message = 1,
  said_bulk = 2,
  said_feed_item = 3,
  said_datagram = 4,
};

// A client that says anything, and by itself only does the chores without which the server would not go on:
// receipts, acknowledgements, and a relayed match's checksums and saves.
class Puppet {
 public:
  virtual ~Puppet() = default;

  virtual void listen() = 0;
  virtual void hang_up() = 0;
  virtual void send_message(BytesView message) = 0;
  virtual void send_order(BytesView payload) = 0;
  virtual void send_stream(BytesView bytes) = 0;
  // A page has none of these.
  virtual void send_datagram(BytesView /*plaintext*/) {}
  virtual void send_order_stream(BytesView /*bytes*/) {}
  virtual void send_packet(BytesView /*packet*/) {}

  std::uint64_t stray = 0;
  Bytes answer;
  // As fields of Said, without the content files.
  Bytes heard;
};

const protocol::Identity& native_identity(std::size_t index);
std::unique_ptr<Puppet> native_puppet(std::size_t index, test::MemoryNetwork& network, Gossip& gossip);
std::unique_ptr<Puppet> page_puppet(std::size_t index, const test::MemoryNetwork& network,
                                    server::Server& server, Gossip& gossip);

}  // namespace muster::fuzz

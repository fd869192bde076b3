#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/identity.hpp"
#include "protocol/result.hpp"

namespace muster::lobby {

using WallTime = std::chrono::sys_seconds;

// An IPv4 address is held in its IPv6 form, ::ffff:a.b.c.d.
using IpAddress = std::array<std::uint8_t, 16>;

// Of a connection: "192.0.2.7" or "2001:db8::7", perhaps with a port, as in "[2001:db8::7]:80".
std::optional<IpAddress> parse_remote_address(std::string_view text);

class BanTarget {
 public:
  // A key's fingerprint, an IPv4 or IPv6 address, or a network such as "192.0.2.0/24".
  static Result<BanTarget> parse(std::string_view text);

  // The same for every way of writing it.
  const std::string& text() const { return text_; }
  bool covers(const protocol::Fingerprint& key, const std::optional<IpAddress>& address) const;

 private:
  struct Network {
    IpAddress first;
    std::size_t prefix_bits;
  };

  BanTarget(std::string text, std::optional<Network> network) : text_(std::move(text)), network_(network) {}

  std::string text_;
  std::optional<Network> network_;
};

struct Ban {
  BanTarget target;
  std::string reason;
  WallTime since;
  // None for a ban without end.
  std::optional<WallTime> until;

  bool in_force(WallTime now) const { return !until || now < *until; }
  // What the banned are told.
  std::string notice() const;
};

}  // namespace muster::lobby

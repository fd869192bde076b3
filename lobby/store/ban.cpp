#include "lobby/store/ban.hpp"

#include <algorithm>

#include <arpa/inet.h>

#include "protocol/text.hpp"

namespace muster::lobby {
namespace {

constexpr std::size_t address_bits = 128;
constexpr std::size_t ipv4_offset = 12;
constexpr IpAddress ipv4_base{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};

bool is_ipv4(const IpAddress& address) {
  return std::equal(address.begin(), address.begin() + ipv4_offset, ipv4_base.begin());
}

std::optional<IpAddress> parse_ip(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  IpAddress address = ipv4_base;
  if (inet_pton(AF_INET, terminated.c_str(), &address[ipv4_offset]) == 1) return address;
  if (inet_pton(AF_INET6, terminated.c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

IpAddress first_in_network(IpAddress address, std::size_t prefix_bits) {
  for (std::uint8_t& byte : address) {
    const std::size_t kept = std::min<std::size_t>(prefix_bits, 8);
    byte &= static_cast<std::uint8_t>(0xFF00U >> kept);
    prefix_bits -= kept;
  }
  return address;
}

std::string network_text(const IpAddress& first, std::size_t prefix_bits) {
  const std::size_t offset = is_ipv4(first) ? ipv4_offset : 0;
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(is_ipv4(first) ? AF_INET : AF_INET6, &first[offset], text.data(), text.size());
  if (prefix_bits == address_bits) return text.data();
  return fmt::format("{}/{}", text.data(), prefix_bits - 8 * offset);
}

}  // namespace

std::optional<IpAddress> parse_remote_address(std::string_view text) {
  if (text.starts_with('[')) {
    text = text.substr(1, text.find(']') - 1);
  } else if (std::ranges::count(text, ':') == 1) {
    text = text.substr(0, text.find(':'));
  }
  return parse_ip(text.substr(0, text.find('%')));
}

Result<BanTarget> BanTarget::parse(std::string_view text) {
  text = trim(text);
  if (const auto key = protocol::Fingerprint::parse(text)) return BanTarget(key->hex(), std::nullopt);

  const std::size_t slash = text.find('/');
  const auto address = parse_ip(text.substr(0, slash));
  if (!address) {
    return fail("'{}' is not a key (64 hexadecimal digits), an IP address or a network such as 192.0.2.0/24",
                printable(text, 80));
  }
  std::size_t prefix_bits = address_bits;
  if (slash != std::string_view::npos) {
    const std::size_t longest = text.find(':') == std::string_view::npos ? 32 : address_bits;
    const auto length = parse_number<std::size_t>(text.substr(slash + 1));
    if (!length || *length < 1 || *length > longest) {
      return fail("the prefix of '{}' must be 1 to {} bits long", printable(text, 80), longest);
    }
    prefix_bits = address_bits - longest + *length;
  }
  const IpAddress first = first_in_network(*address, prefix_bits);
  return BanTarget(network_text(first, prefix_bits), Network{first, prefix_bits});
}

bool BanTarget::covers(const protocol::Fingerprint& key, const std::optional<IpAddress>& address) const {
  if (!network_) return key.hex() == text_;
  // A wide IPv6 network does not take in all of IPv4.
  return address && is_ipv4(*address) == is_ipv4(network_->first) &&
         first_in_network(*address, network_->prefix_bits) == network_->first;
}

std::string Ban::notice() const {
  std::string text = "you are banned from this server";
  if (until) text += utc_text(until->time_since_epoch().count(), " until %Y-%m-%d %H:%M UTC");
  return reason.empty() ? text : text + ": " + reason;
}

}  // namespace muster::lobby
